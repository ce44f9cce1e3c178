#pragma once

#include <optional>

#include "model/profile/op.h"
#include "model/profile/step.h"

namespace opscope {

// What the annotation around an iteration of vLLM, SGLang or ATOM says of it. Nothing for any other op.
std::optional<Batch> batchOfAnnotation(const Op& op);

}  // namespace opscope
