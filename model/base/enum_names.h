#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace opscope {

template <typename Enum>
struct EnumName {
  Enum value;
  std::string_view id;     // In JSON, queries and stored files, so it never changes.
  std::string_view title;  // For people.
};

template <typename Enum>
using EnumNames = std::span<const EnumName<Enum>>;

// An enum has names where `EnumNames<Enum> namesOf(Enum)` is declared beside it. That lists every value.
template <typename Enum>
concept NamedEnum = requires(Enum value) { namesOf(value); };

template <NamedEnum Enum>
std::string_view idOf(Enum value) {
  return std::ranges::find(namesOf(value), value, &EnumName<Enum>::value)->id;
}

template <NamedEnum Enum>
std::string_view titleOf(Enum value) {
  return std::ranges::find(namesOf(value), value, &EnumName<Enum>::value)->title;
}

// Nothing for an id that is not known, such as one that a later release added.
template <NamedEnum Enum>
std::optional<Enum> fromId(std::string_view id) {
  const EnumNames<Enum> names = namesOf(Enum());
  const auto found = std::ranges::find(names, id, &EnumName<Enum>::id);
  return found == names.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace opscope
