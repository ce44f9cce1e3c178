#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Gives each module its OpOrigin::layer. The number in "Linear_37" counts a class's instances and not layers, so
// modules fold by their place and structure. docs/attribution.md states the rule.
void foldLayers(Profile& profile);

}  // namespace opscope
