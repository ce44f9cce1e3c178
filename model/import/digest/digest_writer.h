#pragma once

#include <string>

#include "model/profile/profile.h"

namespace opscope::digest {

// The bytes of a digest file. `digest` comes from digestOf(), or from such a file. Equal profiles give equal bytes.
std::string serialise(const Profile& digest);

}  // namespace opscope::digest
