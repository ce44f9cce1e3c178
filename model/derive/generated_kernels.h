#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Inductor says on the operator which file a kernel was generated into. This copies that to the kernel's op, unless
// kernels of several files share its name.
void describeGeneratedKernels(Profile& profile);

}  // namespace opscope
