#pragma once

#include "model/profile/op.h"

namespace opscope::onnx {

// Completes an op that has the name of one of ONNX Runtime's nodes, and its op type if that was recorded.
void describeNode(Op& op);

}  // namespace opscope::onnx
