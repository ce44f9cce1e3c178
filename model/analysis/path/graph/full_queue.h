#pragma once

#include "model/analysis/path/graph/norms.h"

namespace opscope::path {

// A stream holds only so many launches. Beyond that, a call waits until some work has ended.
void addQueueWaits(Draft& draft, const Norms& norms);

}  // namespace opscope::path
