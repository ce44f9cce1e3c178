#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Joins the tracks' links into the profile's launches, flows, awaits and backlog.
void resolveLinks(Profile& profile);

}  // namespace opscope
