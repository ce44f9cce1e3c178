#pragma once

#include "model/import/xspace/line_reader.h"
#include "model/import/xspace/space.h"
#include "model/profile/intervals.h"

// What a device's plane says about the device.
namespace opscope::xspace {

Device describeDevice(const Plane& plane, std::string name);

// The number of a TPU core's chip within its host.
std::optional<uint32_t> chipOf(const Plane& plane);

// A TPU's ops are timed by its own clock, which drifts against the host's. They keep the device's lengths and nesting,
// and each outermost op is moved to where the host saw it start. Returns their span on the device's clock.
std::optional<Ticks> useDeviceTimes(Line& line);

// Gathers the duty cycle of a TPU chip, which is on duty while any of its cores is. That goes by the host's times: give
// it each line before useDeviceTimes.
class DutyTracker {
 public:
  // `onDuty` is by the line's own op numbers.
  void add(const Line& line, Ticks shift, const std::vector<bool>& onDuty);
  std::optional<Duty> duty() const;

 private:
  TimeRange span_ = TimeRange::none();
  std::vector<TimeRange> active_;
};

}  // namespace opscope::xspace
