#pragma once

#include "model/derive/graphs/replays.h"
#include "model/derive/options.h"
#include "model/profile/profile.h"

namespace opscope {

// Works out what no importer records, in a profile that has just been built.
void derive(Profile& profile, const DeriveOptions& options = {}, const CaptureSearch& searchCaptures = {});

}  // namespace opscope
