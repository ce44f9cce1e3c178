#pragma once

#include <string_view>
#include <vector>

#include "model/analysis/query/scope.h"

namespace opscope {

struct ThreadTimes {
  TrackId track = 0;
  int64_t blocks = 0;
  // Within its blocks: the copies, the waits, and all the rest.
  double packNs = 0;
  double waitNs = 0;
  double kernelNs = 0;
  double idleNs = 0;  // Outside its blocks.

  double busyNs() const { return packNs + waitNs + kernelNs; }
};

struct ThreadBalance {
  std::vector<ThreadTimes> threads;
  double spanNs = 0;     // From the first to the last slice of these threads, within the scope's range.
  double imbalance = 1;  // The busiest thread's time over the mean.
};

// A thread that got no block counts as idle; leaving it out would hide the worst imbalance. The filter is ignored.
ThreadBalance threadBalance(const Profile& profile, const Scope& scope = {});

// The result of a tiled product. It points into the profile, which must outlive it.
struct BlockMap {
  int64_t rows = 0;
  int64_t columns = 0;
  std::vector<const Tile*> blocks;  // In the order in which they were handed out.
  std::vector<const Tile*> panels;
  std::vector<TrackId> threads;
  TimeRange lengths = TimeRange::none();  // From the shortest block's to the longest's.
  std::string_view curve;  // That the blocks follow; empty if the grid is too small to tell, or they follow none.
};

BlockMap blockMapOf(const Profile& profile);

// That of the slice or of its nearest parent that has one; null if none has.
const Tile* tileOf(const Profile& profile, SliceId slice);

}  // namespace opscope
