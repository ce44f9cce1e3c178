#pragma once

#include "model/profile/op.h"

namespace opscope {

// What an op says about the loop that it runs in.
enum class LoopRole : uint8_t {
  None,  // Its calls may differ between equal iterations, as polling does.
  Work,
  GraphLaunch,
  Sign,  // Typical of an iteration, and not of a layer: taking a batch, or waiting for a result.
  OptimizerStep,
};

LoopRole loopRoleOf(const Op& op);

// Whether it is a range around one of a model's numbered layers: "FSDP::pre_forward (blocks.9)".
bool namesLayer(const Op& op);

bool isCopyToHost(const Op& op);

}  // namespace opscope
