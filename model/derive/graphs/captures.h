#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Fills in the graphs that were captured, from beginning to end, during the recording. Their operators' estimates must
// not be settled yet, since they have no kernels.
void findCaptures(Profile& profile);

// Adds the graphs that were captured in another file.
void adoptCaptures(Profile& profile, const Profile& other);

}  // namespace opscope
