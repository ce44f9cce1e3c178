#include "model/analysis/query/argument_term.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Relation = ArgumentTerm::Relation;

// A list is the same with or without spaces.
std::string plain(std::string_view text) {
  std::string lower = lowered(text);
  if (text.starts_with('[') || contains(text, ",")) std::erase(lower, ' ');
  return lower;
}

}  // namespace

absl::StatusOr<ArgumentTerm> ArgumentTerm::parse(std::string name, std::string_view comparison, bool negated) {
  using enum Relation;
  constexpr auto kSigns = std::to_array<std::pair<std::string_view, Relation>>(
      {{"<=", AtMost}, {">=", AtLeast}, {"==", Equal}, {"<", Less}, {">", More}, {"=", Equal}, {"~", Contains}});
  const auto* sign = std::ranges::find_if(kSigns, [&](const auto& one) { return comparison.starts_with(one.first); });
  if (sign == kSigns.end() || name.ends_with('!'))
    return absl::InvalidArgumentError(
        "an argument is tested with =, <, <=, >, >= or ~, and a minus before the term negates it");
  const std::string_view operand = comparison.substr(sign->first.size());
  if (sign->second != Equal && sign->second != Contains && !numberOf(typed(operand)))
    return absl::InvalidArgumentError(fmt::format("{}{} needs a number", printable(name), sign->first));
  return ArgumentTerm{std::move(name), sign->second, std::string(operand), negated};
}

bool ArgumentTerm::holdsFor(const Value& value) const {
  if (relation == Relation::Contains) {
    const std::string text = spellingOf(value);
    return text.starts_with('[') ? contains(plain(text), plain(operand)) : containsIgnoringCase(text, operand);
  }
  if (!numberOf(value)) return relation == Relation::Equal && plain(spellingOf(value)) == plain(operand);
  const Value bound = typed(operand);
  if (precedes(value, bound)) return relation == Relation::Less || relation == Relation::AtMost;
  if (precedes(bound, value)) return relation == Relation::More || relation == Relation::AtLeast;
  return relation != Relation::Less && relation != Relation::More;
}

}  // namespace opscope
