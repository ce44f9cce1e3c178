#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <vector>

#include "model/base/cancellation.h"
#include "model/profile/profile.h"

namespace opscope {

// When the host asked for a slice of a device, and with which call.
struct Request {
  static constexpr Ticks kBeforeCapture = -1;

  SliceId cause = kNoSlice;  // The launch, or where that was not recorded the slice itself.
  Ticks time = 0;
};

// `launch` is the slice's, or kNoSlice.
inline Request requestOf(const Profile& profile, SliceId work, SliceId launch) {
  if (launch != kNoSlice) return {launch, profile.slices.start[launch]};
  return {work, profile.backlog.of(work).empty() ? profile.slices.start[work] : Request::kBeforeCapture};
}

// Calls `visit(slice, request)` for the work on a device's track, without a search for each.
template <typename Visit>
void forEachRequest(const Profile& profile, const Track& track, Visit visit) {
  if (!track.device || !track.sections.contains(Section::DeviceOps)) return;
  auto launch = std::ranges::lower_bound(profile.launches, track.slices.begin, {}, &Edge::to);
  for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
    stopIfCancelled(slice);
    while (launch != profile.launches.end() && launch->to < slice) ++launch;
    if (profile.opOf(slice).activity == Activity::None) continue;
    const bool launched = launch != profile.launches.end() && launch->to == slice;
    visit(slice, requestOf(profile, slice, launched ? launch->from : kNoSlice));
  }
}

// Tells in which step a request was made, going by the markers of the process that made it. It is for one thread.
class StepFinder {
 public:
  struct Place {
    int32_t step = -1;  // The last that had begun; -1 for none.
    Ticks end = 0;      // Of its marker.
  };

  explicit StepFinder(const Profile& profile);

  Place placeOf(Request request);

 private:
  const Profile& profile_;
  std::vector<TimeRange> ranges_;
  absl::flat_hash_map<GroupId, std::vector<TimeRange>> rangesOfPeers_;
  size_t begun_ = 0;  // For the last request; its neighbours are mostly of the same step.
};

}  // namespace opscope
