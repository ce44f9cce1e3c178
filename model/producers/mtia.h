#pragma once

#include "model/profile/op.h"

// What the names of Meta's MTIA accelerator mean.
namespace opscope::mtia {

// Completes an op that has the name of something that the device's control processor ran.
void describeCommand(Op& op);

}  // namespace opscope::mtia
