#pragma once

#include <vector>

#include "model/analysis/query/scope.h"

namespace opscope {

struct MemoryPeak {
  struct Call {
    std::optional<OpId> op;    // Absent for growth outside any op.
    SliceId slice = kNoSlice;  // Of several, the one that added most.
    double bytes = 0;
  };

  size_t series = 0;
  Sample peak;
  std::optional<double> capacity;
  std::vector<Call> running;  // On each track that was at work, the outermost operator or kernel.
  // The rise to the peak, by the op in which each level was last passed. It is what these ops allocated and left, if
  // the newest memory is freed first. The largest first; empty where memory was only sampled.
  std::vector<Call> growth;
};

// For each series of memory in use that has samples in the scope's range, the highest first.
std::vector<MemoryPeak> memoryPeaks(const Profile& profile, const Scope& scope = {});

}  // namespace opscope
