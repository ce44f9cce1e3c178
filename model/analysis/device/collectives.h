#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/analysis/device/device_activity.h"

namespace opscope {

// What is known of a collective's call, from its own slice and from those that launched it.
CollectiveCall collectiveCallOf(const Profile& profile, SliceId slice);

// The calls in the scope, in order of their ids: a device's, or without those, the host's.
std::vector<SliceId> collectiveSlices(const Profile& profile, const Scope& scope);

struct CollectiveRow {
  CollectiveKind kind = CollectiveKind::Other;
  std::string group;
  std::optional<int64_t> ranks;
  int64_t calls = 0;
  double ns = 0;
  double exposedNs = 0;  // While its device did not compute.
  double bytes = 0;      // Of the calls whose size was recorded,
  double sizedNs = 0;    // and the whole time of those.
  SliceId longest = kNoSlice;

  // As nccl-tests defines the two. Both include the wait for late ranks.
  std::optional<double> algorithmBytesPerSecond() const;
  std::optional<double> busBytesPerSecond() const;
};

// By kind and process group, the most time first. `activity` is that of the devices, or of the host.
std::vector<CollectiveRow> collectiveRows(const Profile& profile, const Scope& scope,
                                          std::span<const DeviceActivity> activity);

}  // namespace opscope
