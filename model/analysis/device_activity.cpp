#include "model/analysis/device_activity.h"

#include <algorithm>

#include "model/analysis/intervals.h"

namespace opscope {
namespace {

struct Work {
  TimeRange span = TimeRange::none();
  std::vector<TimeRange> any;
  std::vector<TimeRange> compute;
  std::vector<TimeRange> comm;
};

void collect(const Profile& profile, const Track& track, TimeRange range, Work& work) {
  for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
    const Activity activity = profile.opOf(slice).activity;
    if (activity == Activity::None) continue;
    work.span.extend(profile.slices.range(slice));
    const TimeRange part = profile.slices.range(slice).clippedTo(range);
    if (!part.valid()) continue;
    work.any.push_back(part);
    if (activity == Activity::Compute) work.compute.push_back(part);
    if (activity == Activity::Comm) work.comm.push_back(part);
  }
}

DeviceTimes timesOf(Work work, const Device& device, TimeRange range, const Clock& clock) {
  const TimeRange covered = work.span.clippedTo(range);
  const Ticks busy = IntervalUnion(std::move(work.any)).length();
  const Ticks span =
      std::max(busy, covered == work.span ? device.measuredSpan.value_or(covered.length()) : covered.length());
  const IntervalUnion compute(std::move(work.compute));
  const IntervalUnion comm(std::move(work.comm));
  return {clock.toNs(span), clock.toNs(span - busy), clock.toNs(compute.length()), clock.toNs(comm.length()),
          clock.toNs(compute.overlapWith(comm))};
}

}  // namespace

DeviceTimes& DeviceTimes::operator+=(const DeviceTimes& other) {
  spanNs += other.spanNs;
  idleNs += other.idleNs;
  computeNs += other.computeNs;
  commNs += other.commNs;
  overlapNs += other.overlapNs;
  return *this;
}

std::vector<DeviceActivity> deviceActivity(const Profile& profile, const Scope& scope) {
  const TimeRange range = scope.rangeIn(profile);
  std::vector<Work> work(profile.devices.size());
  std::vector<DeviceId> inTrackOrder;
  for (const TrackId id : tracksIn(profile, {.tracks = scope.tracks})) {
    const Track& track = profile.tracks[id];
    if (!track.device || !track.sections.contains(Section::DeviceOps)) continue;
    if (!work[*track.device].span.valid()) inTrackOrder.push_back(*track.device);
    collect(profile, track, range, work[*track.device]);
  }
  std::vector<DeviceActivity> devices;
  devices.reserve(inTrackOrder.size());
  for (const DeviceId device : inTrackOrder) {
    devices.push_back({device, timesOf(std::move(work[device]), profile.devices[device], range, profile.clock)});
  }
  return devices;
}

DeviceTimes sumOf(const std::vector<DeviceActivity>& devices) {
  DeviceTimes sum;
  for (const DeviceActivity& device : devices) sum += device.times;
  return sum;
}

}  // namespace opscope
