#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Fills Profile::backlog. It needs the resolved launches, and the links that they were made from.
void findBacklog(Profile& profile);

}  // namespace opscope
