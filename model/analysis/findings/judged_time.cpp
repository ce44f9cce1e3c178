#include "model/analysis/findings/judged_time.h"

#include <algorithm>

namespace opscope {

JudgedTime::JudgedTime(const Profile& profile, const Scope& scope, const Summary& summary)
    : profile_(profile), range_(scope.rangeIn(profile)) {
  const std::vector<StepTimes>& steps = summary.steps.steps;
  const auto warm =
      std::ranges::find_if(steps, [](const StepTimes& one) { return one.kind != StepTimes::Kind::WarmUp; });
  leavesOutWarmUp_ = warm != steps.begin() && warm != steps.end();
  if (warm != steps.end() && !scope.byLaunch && (leavesOutWarmUp_ || !profile.launches.empty()))
    range_.begin = std::max(range_.begin, warm->step->elapsed.begin);

  // Idle time counts from a device's first work, so the step that holds it would make the mean too low.
  Ticks firstWork = 0;
  for (const DeviceActivity& device : summary.devices) {
    if (device.occupancy.span.valid() && summary.steps.steadyCount > 2 && !scope.range)
      firstWork = std::max(firstWork, device.occupancy.span.begin);
  }
  std::vector<TimeRange> steady;
  for (const StepTimes& one : steps) {
    const TimeRange whole = one.step->elapsed;
    const TimeRange part = scope.byLaunch ? whole : whole.clippedTo(range_);
    if (one.kind != StepTimes::Kind::Steady || part.length() == 0) continue;
    if (&one == &steps.front() && part.begin < firstWork) continue;
    if (profile.blindSpots.lengthWithin(part) * 2 > part.length()) continue;
    steady.push_back(part);
    steadyCount_ += static_cast<double>(part.length()) / static_cast<double>(whole.length());
  }
  steady_ = IntervalUnion(std::move(steady)).without(profile.blindSpots);

  // Collectives alone are a benchmark of those, or a trace that was filtered.
  const DeviceTimes all = sumOf(summary.devices);
  if (all.computeNs == 0 && all.commNs > 0) return;
  Ticks spans = 0;
  Ticks blind = 0;
  for (const DeviceActivity& device : summary.devices) {
    TimeRange span = device.occupancy.span;
    if (!span.valid() || (all.computeNs > 0 && device.times.computeNs + device.times.commNs == 0)) continue;
    // In a longer capture, the device may at first have been running what was launched before it began.
    if (profile.steps.size() == 1 && !scope.range && !profile.launches.empty()) span.extend(profile.steps[0].elapsed);
    if (!scope.byLaunch && range_.begin < span.end) span.begin = std::max(span.begin, range_.begin);
    duties_.push_back({&device, span});
    spans += span.length();
    blind += profile.blindSpots.lengthWithin(span);
  }
  if (blind * 2 > spans) duties_.clear();
  constexpr double kNoticeableShare = 0.05;
  leavesOutMuch_ = static_cast<double>(blind) > kNoticeableShare * static_cast<double>(spans);
}

std::string JudgedTime::qualifier() const {
  return std::string(leavesOutMuch_ ? " that the file covers" : "") + (leavesOutWarmUp_ ? " after warm-up" : "");
}

std::optional<double> JudgedTime::nsPerStep(const IntervalUnion& times) const {
  if (steadyCount_ == 0) return std::nullopt;
  return profile_.clock.toNs(times.overlapWith(steady_)) / steadyCount_;
}

std::optional<double> JudgedTime::sharePerStep(const IntervalUnion& times, double costNs) const {
  const auto ns = nsPerStep(times);
  return ns && !times.empty() ? std::optional(costNs * *ns / profile_.clock.toNs(times.length())) : std::nullopt;
}

}  // namespace opscope
