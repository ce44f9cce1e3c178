#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/analysis/device/device_activity.h"
#include "model/derive/owners.h"

namespace opscope {

// What is known of a collective's call, from its own slice and from those that launched it.
class CollectiveCalls {
 public:
  explicit CollectiveCalls(const Profile& profile);

  CollectiveCall of(SliceId slice);

 private:
  const Profile& profile_;
  Owners recorded_;  // The nearest that has a record.
};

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
