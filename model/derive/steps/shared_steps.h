#pragma once

#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// The steps in time order, with those that several processes have in common as one. Markers are told by their names;
// other steps by their order, in the processes that have the most.
std::vector<Step> sharedByProcesses(const Profile& profile, std::vector<Step> steps, StepSource source);

}  // namespace opscope
