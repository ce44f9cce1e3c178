#pragma once

#include "model/profile/profile.h"

namespace opscope {

// A thread that calls backward() stands still while autograd's own threads work for it.
struct HandOff {
  TimeRange range;
  TrackId caller;
  TrackId worker;
  SliceId within;  // The innermost slice of the caller meanwhile; kNoSlice if it has none.
};

// The track must have slices.
bool isAutogradWorker(const Profile& profile, const Track& track);

// By worker, and then in time order.
std::vector<HandOff> handOffsOf(const Profile& profile);

// For a slice of a worker: its hand-off, or null.
const HandOff* handOffOf(const Profile& profile, std::span<const HandOff> handOffs, SliceId slice);

}  // namespace opscope
