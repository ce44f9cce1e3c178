#pragma once

#include <functional>

#include "model/profile/profile.h"

namespace opscope {

// Adds the captures of other files to a profile, through adoptCaptures.
using CaptureSearch = std::function<void(Profile& profile)>;

// Lists the profile's graphs, and ties each replay's work to its capture. One that no capture fits is left alone, with
// a warning. `search` is optional, and is called only if there are replays.
void tieReplays(Profile& profile, const CaptureSearch& search);

}  // namespace opscope
