#pragma once

#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// The flows and launches that start or end at `slice`. For an operator, also those of the launches inside it.
std::vector<Edge> flowsOf(const Profile& profile, SliceId slice);

}  // namespace opscope
