#pragma once

#include "model/profile/profile.h"

namespace opscope {

// A kernel whose name says nothing takes the class of the operators that launch it, if they agree.
void classifyByLauncher(Profile& profile);

}  // namespace opscope
