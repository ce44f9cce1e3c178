#pragma once

#include "model/profile/op.h"

namespace opscope::viztracer {

// Completes an op that has the name of a Python call: "forward (model.py:18)", or "socket.recv" for a built-in one.
void describeFrame(Op& op);

}  // namespace opscope::viztracer
