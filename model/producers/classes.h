#pragma once

#include <initializer_list>
#include <string_view>

#include "model/profile/op.h"

namespace opscope {

// The class that the name of an op, kernel, opcode or op type suggests; Other if no rule knows it.
OpClass classifyName(std::string_view name);

// The class of the first of `names` that a rule knows. Give the most trustworthy first.
OpClass classifyFirstKnown(std::initializer_list<std::string_view> names);

// XLA names a fusion after the ops in it. One that both computes and moves data is no copy.
OpClass classifyFusionName(std::string_view name);

// What a device is doing while it runs an op of this class.
Activity activityOf(OpClass opClass);

}  // namespace opscope
