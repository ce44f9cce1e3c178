#pragma once

#include <optional>

#include "model/profile/op.h"
#include "model/profile/step.h"

namespace opscope {

// What the annotation around an iteration of vLLM, SGLang or ATOM says of it. Nothing for any other op.
std::optional<Batch> batchOfAnnotation(const Op& op);

// The batch size of the graphs that are captured inside an annotation, and of those that are replayed inside one. Both
// are 0 for any other op.
int64_t capturedBatchSizeOf(const Op& op);
int64_t replayedBatchSizeOf(const Op& op);

}  // namespace opscope
