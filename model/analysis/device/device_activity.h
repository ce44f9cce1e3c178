#pragma once

#include <vector>

#include "model/analysis/query/scope.h"
#include "model/profile/intervals.h"

namespace opscope {

// Unions over a device's streams, so that work which overlaps counts once. Compute, exposed communication, copies,
// control and idle time add up to the span.
struct DeviceTimes {
  double spanNs = 0;  // From the start of its first work to the end of its last, within the scope's range.
  double idleNs = 0;
  double computeNs = 0;
  double commNs = 0;
  double overlapNs = 0;  // With compute and communication running, on different streams.
  double copyNs = 0;     // With nothing but copies running.
  double controlNs = 0;  // In loops and calls, between their ops.

  double kernels = 0;  // Without copies, and without graphs that were traced whole.
  double streams = 0;  // That have work. It is 0 where these two were not counted.

  double busyNs() const { return spanNs - idleNs; }
  double exposedCommNs() const { return commNs - overlapNs; }
  double busyShare() const { return spanNs > 0 ? 1 - (idleNs / spanNs) : 0; }
  DeviceTimes& operator+=(const DeviceTimes& other);
};

// When something worked, and at what.
struct Occupancy {
  TimeRange span = TimeRange::none();
  IntervalUnion busy;
  IntervalUnion compute;
  IntervalUnion comm;
};

struct DeviceActivity {
  DeviceId device = 0;
  DeviceTimes times;
  Occupancy occupancy;
};

// One entry for each device that has work on the scope's tracks. The filter is ignored: hidden work is not idle time.
std::vector<DeviceActivity> deviceActivity(const Profile& profile, const Scope& scope = {});

// The same for a run on the CPU, with the host's threads as one device: it computes while any runs an operator.
DeviceActivity hostActivity(const Profile& profile, const Scope& scope = {});

DeviceTimes sumOf(const std::vector<DeviceActivity>& devices);

// Summed over the devices that have one. It is of the whole profile.
std::optional<double> dutyCycleOf(const Profile& profile);

}  // namespace opscope
