#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Sets each Step::elapsed. A step is complete when its marker, the work launched until the next marker, and the step
// before have all ended, in every process. The first begins once the work that was launched earlier has ended.
void timeSteps(Profile& profile);

}  // namespace opscope
