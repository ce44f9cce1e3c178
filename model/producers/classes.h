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

// The class alone decides whether a device's work is communication: gives it the activity, trait and kind that follow.
void followClass(Op& op);

// Changes the class of an op that is complete, and all that follows from it.
void setClass(Op& op, OpClass opClass);

}  // namespace opscope
