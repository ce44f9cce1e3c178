#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "model/base/enum_names.h"

namespace opscope {

// Those from Scope on are attributions: a slice counts towards what called or launched it.
enum class GroupBy : uint8_t {
  Name,
  Category,
  Class,
  Type,
  Kernel,
  Scope,
  Shape,
  Source,
  Operator,
  Annotation,
  Module,
  Pass,
  OperatorShape,  // The operator with its shapes, whatever the kernel.
  Layer,          // The module, with alike layers as one.
  Argument,       // The value of one, which only a Grouping can name.

};
inline constexpr std::array kGroupings = {GroupBy::Name,          GroupBy::Category,   GroupBy::Class,  GroupBy::Type,
                                          GroupBy::Kernel,        GroupBy::Scope,      GroupBy::Shape,  GroupBy::Source,
                                          GroupBy::Operator,      GroupBy::Annotation, GroupBy::Module, GroupBy::Pass,
                                          GroupBy::OperatorShape, GroupBy::Layer};
EnumNames<GroupBy> namesOf(GroupBy any);

// A GroupBy, with the argument if it is by one.
struct Grouping {
  Grouping(GroupBy own = GroupBy::Name) : by(own) {}
  explicit Grouping(std::string name) : by(GroupBy::Argument), argument(std::move(name)) {}

  operator GroupBy() const { return by; }
  bool operator==(const Grouping&) const = default;
  bool operator==(GroupBy other) const { return by == other; }

  GroupBy by;
  std::string argument;  // As argumentColumn() takes it.
};

std::string idOf(const Grouping& grouping);
std::string titleOf(const Grouping& grouping);

inline bool isAttribution(GroupBy grouping) { return grouping >= GroupBy::Scope; }
inline bool hasOneOpInEachRow(GroupBy grouping) { return grouping == GroupBy::Name || grouping == GroupBy::Shape; }

}  // namespace opscope
