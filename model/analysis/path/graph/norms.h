#pragma once

#include <vector>

#include "model/analysis/path/graph/draft.h"

namespace opscope::path {

// What things take in this profile when nothing holds them up.
struct Norms {
  explicit Norms(const Draft& draft);

  Ticks latency = 0;            // From a submit to its work's start on an idle stream.
  Ticks gap = 0;                // Between work that was queued.
  Ticks wakeUp = 0;             // From the end of work to the return of a call that waited for it.
  std::vector<Ticks> callCost;  // By op.
};

}  // namespace opscope::path
