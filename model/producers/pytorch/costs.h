#pragma once

#include "model/producers/pytorch/tensors.h"
#include "model/profile/op.h"

namespace opscope::pytorch {

// Whether estimateCost knows the operator. Those that only call one that it knows, as linear does, are not among them.
bool hasCostModel(std::string_view name);

// Whether the values of its scalar inputs decide its cost too.
bool costNeedsValues(std::string_view name);

// Two operations for each multiply-add, and each tensor read or written once. Nothing if an input that decides the cost
// was not recorded.
std::optional<OpCost> estimateCost(std::string_view name, const Inputs& inputs);

}  // namespace opscope::pytorch
