#pragma once

#include <span>
#include <vector>

#include "model/derive/hand_offs.h"

namespace opscope {

// The device work that was launched from inside a slice of the host. What autograd's thread launches counts also for
// the slices in which another thread waits for it. Each function must be given the profile that this was made for.
class LaunchedWork {
 public:
  struct Sum {
    int64_t count = 0;
    Ticks time = 0;  // Of all the work, also where streams overlap.
  };

  LaunchedWork() = default;
  explicit LaunchedWork(const Profile& profile);

  // Costs what the depth of the stack costs.
  Sum sumOf(const Profile& profile, SliceId slice) const;
  // In order of their ids.
  std::vector<SliceId> slicesOf(const Profile& profile, SliceId slice) const;
  // The same for the calls that lie in a range on some tracks, or on any if there are none.
  std::vector<SliceId> slicesOf(const Profile& profile, TimeRange range, std::span<const TrackId> tracks) const;

 private:
  using Runs = std::vector<std::span<const Edge>>;

  Runs runsOf(const Profile& profile, SliceId slice) const;
  void addRuns(const Profile& profile, TrackId track, size_t firstRow, TimeRange range, Runs& runs) const;

  std::vector<HandOff> handOffs_;
  std::vector<Sum> sumsBefore_;  // For each launch, in order of the calls, and one for the end.
};

// "10.7 ms on the device, in 434 kernels"
std::string launchedText(const ProfileHeader& profile, LaunchedWork::Sum sum);

}  // namespace opscope
