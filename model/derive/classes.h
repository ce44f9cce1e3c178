#pragma once

#include "model/producers/class_rules.h"
#include "model/profile/profile.h"

namespace opscope {

// Gives each op its final class, and with it decides what is communication. First come the user's rules. Then a kernel
// communicates if it has a collective's arguments, or if its name says nothing and it was launched inside a collective.
// Other such kernels take the class of the operators that launch them, if those agree.
void settleClasses(Profile& profile, const ClassRules& rules);

}  // namespace opscope
