#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Joins the tracks' links into the profile's launches and flows.
void resolveLinks(Profile& profile);

}  // namespace opscope
