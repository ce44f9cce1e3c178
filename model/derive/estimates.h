#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Gives each estimate its time, and passes it on to the kernels that its operator launched, or put into a graph. One
// inside another is dropped, since it is the same work.
void settleEstimates(Profile& profile);

}  // namespace opscope
