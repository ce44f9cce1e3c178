#pragma once

#include "model/derive/health/runtime_calls.h"

namespace opscope {

// Fills in Profile::blindSpots, and warns of each kind that is large: lost device events, stalls of the profiler, and
// waits for work that is not in the file. docs/findings.md gives the rules.
void findBlindSpots(Profile& profile, const RuntimeCalls& calls);

}  // namespace opscope
