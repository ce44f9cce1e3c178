#pragma once

#include "model/profile/op.h"

// What the names of PyTorch's host slices mean. Each function completes an op that has its name.
namespace opscope::pytorch {

bool isStepMarker(std::string_view name);

// Whether its name or category is one that only PyTorch's profiler writes.
bool recorded(const Op& op);

// A range that the user or a library named: record_function, or NVTX.
void describeAnnotation(Op& op);
// "file.py(18): forward", or "nn.Module: Linear_0".
void describeFrame(Op& op);
// "Linear" for "Linear_37".
std::string_view classOfModule(std::string_view instance);

// Inductor gives a kernel and the operator around it one name.
bool isNamedAsItsKernel(const Op& op);

// Its pass, and whether it waits for input. Call it once the op has its kind.
void describeRoleInStep(Op& op);

}  // namespace opscope::pytorch
