#pragma once

#include <optional>
#include <string_view>

#include "model/producers/pytorch/tensors.h"
#include "model/profile/op.h"

namespace opscope::pytorch {

// The costs of operators that pass over their tensors once: elementwise ones, norms and softmax. Their bytes are exact
// for dense tensors; their arithmetic is a few operations for each element.

bool isStreaming(std::string_view name);
std::optional<OpCost> streamingCost(std::string_view name, const Inputs& inputs);

}  // namespace opscope::pytorch
