#pragma once

#include "model/profile/profile.h"

namespace opscope {

// Works out what no importer records, in a profile that has just been built.
void derive(Profile& profile);

}  // namespace opscope
