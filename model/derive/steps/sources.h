#pragma once

#include "model/derive/steps/choice.h"
#include "model/profile/profile.h"

namespace opscope {

// Replaces the markers that the builder listed with the steps of the chosen source, named and timed.
void findSteps(Profile& profile, const StepChoice& choice);

}  // namespace opscope
