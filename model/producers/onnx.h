#pragma once

#include <string>
#include <string_view>

#include "model/profile/op.h"

namespace opscope::onnx {

// Completes an op that has the name of one of ONNX Runtime's nodes, and its op type if that was recorded.
void describeNode(Op& op);

// Completes an op that has the name of a WebGPU program: "node&op type&program".
void describeProgram(Op& op);

// The name of the node's own slice, which launched the program.
std::string nodeOfProgram(std::string_view name);

}  // namespace opscope::onnx
