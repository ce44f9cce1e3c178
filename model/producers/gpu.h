#pragma once

#include "model/profile/op.h"

// What runs on a GPU, and the calls of its runtime, whichever profiler recorded them. Each function completes an op
// that has its name, and whatever else was recorded.
namespace opscope::gpu {

// Keeps a class that the op already has from its compiler or framework.
void describeKernel(Op& op);
void describeCopy(Op& op);
// What lies on a device's tracks and is no work.
void describeSpan(Op& op, OpKind kind);
void describeRuntimeCall(Op& op);

// A graph that was traced as one slice, without its kernels.
bool isWholeGraph(const Op& op);

// For profilers that list the runtime's own copies among the kernels: whether this name is one.
bool isRuntimeCopy(std::string_view name);
// Whether it is a runtime's word for a copy or a fill, such as "MemcpyHostToDevice" or "FillBuffer", and no kernel's
// name.
bool isCopyCommand(std::string_view name);

// Whether a kernel that is given fp32 computes in the shorter TF32.
bool computesInTf32(std::string_view kernel);

// Whether a call of a runtime waits for the device.
bool isSynchronisation(std::string_view call);

}  // namespace opscope::gpu
