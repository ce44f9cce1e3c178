#include "model/analysis/device/throttling.h"

#include <algorithm>

#include "model/analysis/series/series_levels.h"

namespace opscope {
namespace {

constexpr double kBusyShare = 0.8;
constexpr double kLowShare = 0.9;

const Series* seriesOf(const Profile& profile, GroupId group, Series::Role role) {
  const auto found =
      std::ranges::find_if(profile.series, [&](const Series& one) { return one.group == group && one.role == role; });
  return found == profile.series.end() ? nullptr : &*found;
}

// Each sample with the time for which it stands.
template <typename Visit>
void forEachHeld(const Series& series, Ticks end, Visit visit) {
  for (size_t index = 0; index < series.samples.size(); ++index) {
    const Sample& sample = series.samples[index];
    visit(sample.value,
          TimeRange{sample.time, index + 1 < series.samples.size() ? series.samples[index + 1].time : end});
  }
}

IntervalUnion timesWhen(const Series* series, Ticks end, bool (*holds)(double value)) {
  std::vector<TimeRange> ranges;
  if (series == nullptr) return {};
  forEachHeld(*series, end, [&](double value, TimeRange held) {
    if (holds(value)) ranges.push_back(held);
  });
  return IntervalUnion(ranges);
}

// Two samples in a row must be low: a single dip is how a governor answers a short pause.
IntervalUnion lowClockTimes(const Series& clock, const IntervalUnion& busy, Ticks end) {
  std::vector<TimeRange> low;
  bool wasLow = false;
  double highest = 0;
  Ticks since = clock.samples[0].time;
  forEachHeld(clock, end, [&](double hz, TimeRange held) {
    const TimeRange around{std::exchange(since, held.begin), held.end};
    const bool isBusy =
        static_cast<double>(busy.lengthWithin(around)) >= kBusyShare * static_cast<double>(around.length());
    highest = isBusy ? std::max(highest, hz) : 0;
    const bool isLow = hz < kLowShare * highest;
    if (std::exchange(wasLow, isLow) && isLow) low.push_back(around);
  });
  return IntervalUnion(low);
}

void measureClock(const Series& clock, Ticks end, Throttling& throttling) {
  double weighted = 0;
  double covered = 0;
  forEachHeld(clock, end, [&](double hz, TimeRange held) {
    const auto inside = static_cast<double>(throttling.times.lengthWithin(held));
    weighted += hz * inside;
    covered += inside;
    if (held.begin < throttling.times.ranges().back().end) throttling.highestHz = std::max(throttling.highestHz, hz);
  });
  if (covered > 0) throttling.meanHz = weighted / covered;
}

}  // namespace

std::vector<Throttling> throttlingOf(const Profile& profile, const std::vector<DeviceActivity>& devices,
                                     TimeRange range) {
  std::vector<Throttling> found;
  for (GroupId group = 0; group < profile.groups.size() && !profile.series.empty(); ++group) {
    const Series* clock = seriesOf(profile, group, Series::Role::ComputeClock);
    const IntervalUnion inRange({range});
    Throttling throttling{
        group, timesWhen(seriesOf(profile, group, Series::Role::ThrottleFlags), profile.duration, [](double flags) {
                 return flags != 0;
               }).intersection(inRange)};
    throttling.flagged = !throttling.times.empty();
    if (clock != nullptr) {
      const auto device = std::ranges::find(devices, profile.groups[group].device,
                                            [](const auto& one) { return std::optional(one.device); });
      const IntervalUnion busy =
          device != devices.end() ? device->occupancy.compute
                                  : timesWhen(seriesOf(profile, group, Series::Role::Utilisation), profile.duration,
                                              [](double millipercent) { return millipercent >= kBusyShare * 100'000; });
      throttling.times = throttling.times.with(lowClockTimes(*clock, busy, profile.duration).intersection(inRange));
      throttling.clockSeries = clock - profile.series.data();
    }
    if (throttling.times.empty()) continue;
    if (clock != nullptr) measureClock(*clock, profile.duration, throttling);
    found.push_back(std::move(throttling));
  }
  return found;
}

}  // namespace opscope
