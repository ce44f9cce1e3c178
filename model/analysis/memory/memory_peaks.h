#pragma once

#include <vector>

#include "model/analysis/query/scope.h"

namespace opscope {

struct MemoryPeak {
  struct Call {
    OpId op = 0;
    SliceId slice = kNoSlice;
  };

  size_t series = 0;
  Sample peak;
  std::optional<double> capacity;
  // The outermost operator or kernel on the thread that reached the peak; where that is not known, on each track.
  std::vector<Call> running;
};

// For each series of memory in use that has samples in the scope's range, the highest first.
std::vector<MemoryPeak> memoryPeaks(const Profile& profile, const Scope& scope = {});

}  // namespace opscope
