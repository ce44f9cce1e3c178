#pragma once

#include "model/derive/steps/found_steps.h"

namespace opscope {

// The iterations of the loop that the host's ops make; without operators, that the device's work makes.
FoundSteps stepsByRepetition(const Profile& profile);

}  // namespace opscope
