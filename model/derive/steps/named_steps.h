#pragma once

#include <string>

#include "model/derive/steps/found_steps.h"

namespace opscope {

// A serving engine's outermost annotations.
FoundSteps stepsOfAnnotations(const Profile& profile);

// From each outermost match of a regular expression to the next; on the host, if any is there.
FoundSteps stepsStartingAt(const Profile& profile, const std::string& pattern);

}  // namespace opscope
