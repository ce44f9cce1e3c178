#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Turns autograd's numbers into the profile's gradients and recomputations, and marks its nodes and its own threads.
void linkBackwardPass(Profile& profile);

}  // namespace opscope
