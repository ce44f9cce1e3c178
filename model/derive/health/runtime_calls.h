#pragma once

#include "model/profile/profile.h"

namespace opscope {

// By slice: whether it launched work. A runtime's call holds its driver's, and the work is tied to only one of the two.
std::vector<bool> answeredCalls(const Profile& profile);

// The slices that tell whether a capture is whole, found in one pass. Each list is in time order.
struct RuntimeCalls {
  explicit RuntimeCalls(const Profile& profile);

  std::vector<SliceId> unanswered;  // Launches that have no work in the file, but those into a graph's capture.
  int64_t launches = 0;
  std::vector<SliceId> syncs;
  std::vector<SliceId> deviceSyncs;  // Some of those.
  std::vector<SliceId> overheads;
  std::vector<TimeRange> graphCaptures;
  Ticks end = 0;  // Of the last launch or wait.
};

}  // namespace opscope
