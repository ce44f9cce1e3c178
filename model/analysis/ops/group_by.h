#pragma once

#include <array>
#include <cstdint>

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
};
inline constexpr std::array kGroupings = {GroupBy::Name,          GroupBy::Category,   GroupBy::Class,  GroupBy::Type,
                                          GroupBy::Kernel,        GroupBy::Scope,      GroupBy::Shape,  GroupBy::Source,
                                          GroupBy::Operator,      GroupBy::Annotation, GroupBy::Module, GroupBy::Pass,
                                          GroupBy::OperatorShape, GroupBy::Layer};
EnumNames<GroupBy> namesOf(GroupBy any);

inline bool isAttribution(GroupBy grouping) { return grouping >= GroupBy::Scope; }
inline bool hasOneOpInEachRow(GroupBy grouping) { return grouping == GroupBy::Name || grouping == GroupBy::Shape; }

}  // namespace opscope
