#pragma once

#include <vector>

#include "model/analysis/scope.h"

namespace opscope {

// Unions over a device's streams, so that work which overlaps counts once.
struct DeviceTimes {
  double spanNs = 0;  // From the start of its first work to the end of its last, within the scope's range.
  double idleNs = 0;
  double computeNs = 0;
  double commNs = 0;
  double overlapNs = 0;  // With both compute and communication running.

  double busyShare() const { return spanNs > 0 ? 1 - (idleNs / spanNs) : 0; }
  DeviceTimes& operator+=(const DeviceTimes& other);
};

struct DeviceActivity {
  DeviceId device = 0;
  DeviceTimes times;
};

// One entry for each device that has work on the scope's tracks. The filter is ignored: hidden work is not idle time.
std::vector<DeviceActivity> deviceActivity(const Profile& profile, const Scope& scope = {});

DeviceTimes sumOf(const std::vector<DeviceActivity>& devices);

}  // namespace opscope
