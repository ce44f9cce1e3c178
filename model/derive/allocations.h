#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Gives each allocation of a trace the stack of slices around it on its own thread.
void findAllocationOwners(Profile& profile);

}  // namespace opscope
