#pragma once

#include <string_view>

#include "model/profile/op.h"

// What the names of AMD's own profilers, rpd and rocprof, mean.
namespace opscope::rocm {

// Whether the name is that of a call of HIP or HSA.
bool isRuntimeCall(std::string_view name);

// Completes an op that has the name of something on a GPU's queue. `type` is rpd's word for it, if there is one.
void describeQueued(Op& op, std::string_view type);

// The runtime copies and fills with kernels of its own. This is Kineto's category for a dispatch of that name.
std::string_view categoryOfDispatch(std::string_view name);

}  // namespace opscope::rocm
