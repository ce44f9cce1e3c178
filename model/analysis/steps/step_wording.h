#pragma once

#include <string>

#include "model/analysis/steps/steps.h"

namespace opscope {

// "inferred from the repetition of aten::embedding". Empty for the producer's own markers.
std::string stepOriginText(const ProfileHeader& profile);

// "6 steps", and then their origin.
std::string stepCountText(const ProfileHeader& profile, int64_t count);

// Whether it has no steps, and could have had some.
bool lacksSteps(const Profile& profile);

// Why that is, and how to get some.
std::string noStepsText(const ProfileHeader& profile);

// "decode step", or for no phase "step".
std::string stepNounOf(StepPhase phase);

}  // namespace opscope
