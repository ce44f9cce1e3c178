#pragma once

#include <optional>
#include <vector>

#include "model/analysis/device/device_activity.h"

namespace opscope {

struct Throttling {
  GroupId group = 0;
  IntervalUnion times;
  bool flagged = false;               // The device said so itself.
  std::optional<size_t> clockSeries;  // Into the profile's series.
  double highestHz = 0;               // The clock before it fell, and the mean while it was down; 0 if not recorded.
  double meanHz = 0;
};

// For each device that was throttled in the range: when a throttle flag was set, or its compute clock lay under 90% of
// the highest that it had reached since the device last became busy. A clock that is still rising is thus no
// throttling. `devices` is the activity of the whole profile.
std::vector<Throttling> throttlingOf(const Profile& profile, const std::vector<DeviceActivity>& devices,
                                     TimeRange range);

}  // namespace opscope
