#include "model/analysis/device/device_activity.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "model/producers/gpu.h"

namespace opscope {
namespace {

class Collector {
 public:
  // Only what gets used of the room takes memory.
  void expect(size_t count) { reserveLarge(byActivity_[static_cast<size_t>(Activity::Compute)], count); }

  void add(TimeRange part, Activity activity) {
    std::vector<TimeRange>& ranges = byActivity_[static_cast<size_t>(activity)];
    // Joining neighbours at once keeps the lists short.
    if (ranges.size() == ofEarlierStreams_[static_cast<size_t>(activity)] || part.begin < ranges.back().begin ||
        part.begin > ranges.back().end)
      return ranges.push_back(part);
    ranges.back().extend(part);
  }

  // A stream runs its kernels in order. One that is launched early waits for the one ahead, and so hides none of it.
  void endStream() {
    const auto ownOf = [&](Activity activity) {
      const auto index = static_cast<size_t>(activity);
      return std::span(byActivity_[index]).subspan(ofEarlierStreams_[index]);
    };
    if (const auto compute = ownOf(Activity::Compute), comm = ownOf(Activity::Comm);
        !compute.empty() && !comm.empty()) {
      const IntervalUnion rest =
          IntervalUnion({compute.begin(), compute.end()}).without(IntervalUnion({comm.begin(), comm.end()}));
      std::vector<TimeRange>& all = byActivity_[static_cast<size_t>(Activity::Compute)];
      all.resize(all.size() - compute.size());
      all.insert(all.end(), rest.ranges().begin(), rest.ranges().end());
    }
    std::ranges::transform(byActivity_, ofEarlierStreams_.begin(), std::ranges::size);
  }

  DeviceActivity finish(TimeRange span, Ticks measuredSpan, const Clock& clock) && {
    const auto take = [&](Activity activity) {
      return IntervalUnion(std::exchange(byActivity_[static_cast<size_t>(activity)], {}));
    };
    Occupancy occupancy{span, {}, take(Activity::Compute), take(Activity::Comm)};
    occupancy.busy = occupancy.compute.with(occupancy.comm);
    const auto widenBy = [&](Activity activity) {
      const Ticks before = occupancy.busy.length();
      if (const IntervalUnion more = take(activity); !more.empty()) occupancy.busy = occupancy.busy.with(more);
      return occupancy.busy.length() - before;
    };
    const Ticks either = occupancy.busy.length();
    const Ticks copies = widenBy(Activity::Copy);
    const Ticks control = widenBy(Activity::Control);
    const Ticks busy = occupancy.busy.length();
    const Ticks whole = std::max(busy, measuredSpan);
    const Ticks compute = occupancy.compute.length();
    const Ticks comm = occupancy.comm.length();
    const DeviceTimes times{clock.toNs(whole),
                            clock.toNs(whole - busy),
                            clock.toNs(compute),
                            clock.toNs(comm),
                            clock.toNs(compute + comm - either),
                            clock.toNs(copies),
                            clock.toNs(control)};
    return {0, times, std::move(occupancy)};
  }

 private:
  std::array<std::vector<TimeRange>, 5> byActivity_;
  std::array<size_t, 5> ofEarlierStreams_{};  // How many of those ranges.
};

TimeRange workSpanOf(const Profile& profile, const Track& track) {
  TimeRange span = TimeRange::none();
  for (const SliceRange row : track.rows) {
    SliceRange work = row;
    while (work.size() > 0 && profile.opOf(work.begin).activity == Activity::None) ++work.begin;
    while (work.size() > 0 && profile.opOf(work.end - 1).activity == Activity::None) --work.end;
    if (work.size() > 0) span.extend({profile.slices.start[work.begin], profile.slices.end(work.end - 1)});
  }
  return span;
}

Activity hostActivityOf(const Op& op) {
  if (op.side != Side::Host || op.section == Section::Unlisted) return Activity::None;
  if (op.traits.contains(Trait::Collective)) return Activity::Comm;
  if (op.kind != OpKind::Operator || op.traits.contains(Trait::HasInnerOps) || op.traits.contains(Trait::Input))
    return Activity::None;
  return op.opClass == OpClass::Comm ? Activity::Comm : Activity::Compute;
}

std::map<TrackId, IntervalUnion> commTimesOf(const Profile& profile, const ScopedSlices& scoped,
                                             const std::vector<Activity>& activities) {
  if (std::ranges::count(activities, Activity::Comm) == 0) return {};
  std::map<TrackId, std::vector<TimeRange>> ranges;
  scoped.forEach([&](SliceId slice) {
    if (activities[profile.slices.op[slice]] == Activity::Comm)
      ranges[profile.trackOf(slice)].push_back(scoped.partOf(slice));
  });
  std::map<TrackId, IntervalUnion> times;
  for (const auto& [track, own] : ranges) times.emplace(track, own);
  return times;
}

}  // namespace

DeviceTimes& DeviceTimes::operator+=(const DeviceTimes& other) {
  for (const auto figure : {&DeviceTimes::spanNs, &DeviceTimes::idleNs, &DeviceTimes::computeNs, &DeviceTimes::commNs,
                            &DeviceTimes::overlapNs, &DeviceTimes::copyNs, &DeviceTimes::controlNs,
                            &DeviceTimes::kernels, &DeviceTimes::streams}) {
    this->*figure += other.*figure;
  }
  return *this;
}

std::vector<DeviceActivity> deviceActivity(const Profile& profile, const Scope& scope) {
  struct Entry {
    Collector collector;
    TimeRange all = TimeRange::none();
    TimeRange inScope = TimeRange::none();
    size_t slices = 0;
    int64_t kernels = 0;
    int64_t streams = 0;
    std::optional<TrackId> counted;
    std::optional<TrackId> stream;  // That is being read.
  };
  std::vector<Entry> entries(profile.devices.size());
  std::vector<DeviceId> inTrackOrder;
  Scope streams = scope.unfiltered();
  streams.tracks = tracksIn(profile, streams);
  std::erase_if(streams.tracks, [&](TrackId id) {
    return !profile.tracks[id].device || !profile.tracks[id].sections.contains(Section::DeviceOps);
  });
  if (streams.tracks.empty()) return {};
  for (const TrackId id : streams.tracks) {
    const DeviceId device = *profile.tracks[id].device;
    if (entries[device].slices == 0) inTrackOrder.push_back(device);
    entries[device].all.extend(workSpanOf(profile, profile.tracks[id]));
    entries[device].slices += profile.tracks[id].slices.size();
  }
  for (Entry& entry : entries) entry.collector.expect(entry.slices);
  const ScopedSlices scoped(profile, streams);
  for (const SliceRange run : scoped.runs()) {
    const TrackId stream = profile.trackOf(run.begin);
    Entry& entry = entries[*profile.tracks[stream].device];
    if (std::exchange(entry.stream, stream) != stream) entry.collector.endStream();
    for (SliceId slice = run.begin; slice < run.end; ++slice) {
      stopIfCancelled(slice);
      const Activity activity = profile.opOf(slice).activity;
      if (activity == Activity::None) continue;
      entry.collector.add(scoped.partOf(slice), activity);
      entry.inScope.extend(scoped.partOf(slice));
      const bool runsCode = activity == Activity::Compute || activity == Activity::Comm;
      entry.kernels += runsCode && !gpu::isWholeGraph(profile.opOf(slice)) ? 1 : 0;
      entry.streams += std::exchange(entry.counted, stream) != stream ? 1 : 0;
    }
  }
  std::vector<DeviceActivity> devices;
  for (const DeviceId device : inTrackOrder) {
    Entry& entry = entries[device];
    entry.collector.endStream();
    TimeRange span = entry.all.clippedTo(scope.rangeIn(profile));
    // A step's work may start late or end late, and the device is not idle for that step meanwhile.
    if (scope.byLaunch && !profile.launches.empty()) span = entry.inScope;
    const Ticks measured =
        span == entry.all ? profile.devices[device].measuredSpan.value_or(span.length()) : span.length();
    devices.push_back(std::move(entry.collector).finish(span, measured, profile.clock));
    devices.back().device = device;
    const std::optional<int64_t> recorded = profile.devices[device].streams;
    devices.back().times.kernels = static_cast<double>(entry.kernels);
    // Tracks that hold several streams do not tell which of those worked in a part.
    devices.back().times.streams =
        static_cast<double>(!recorded ? entry.streams : (span == entry.all && scope.tracks.empty() ? *recorded : 0));
  }
  return devices;
}

DeviceActivity hostActivity(const Profile& profile, const Scope& scope) {
  std::vector<Activity> activities(profile.ops.size());
  std::ranges::transform(profile.ops, activities.begin(), hostActivityOf);
  const SliceColumns& slices = profile.slices;
  const ScopedSlices scoped(profile, scope.unfiltered());
  const auto commByTrack = commTimesOf(profile, scoped, activities);
  Collector collector;
  collector.expect(slices.size());

  TimeRange span = TimeRange::none();
  for (const SliceRange run : scoped.runs()) {
    const auto comm = commByTrack.find(profile.trackOf(run.begin));
    IntervalSweep waits(comm == commByTrack.end() ? std::span<const TimeRange>() : comm->second.ranges());
    for (SliceId slice = run.begin; slice < run.end; ++slice) {
      const Activity activity = activities[slices.op[slice]];
      const SliceId parent = slices.parent[slice];
      if (activity == Activity::None || (parent != kNoSlice && activities[slices.op[parent]] == activity)) continue;
      TimeRange rest = scoped.partOf(slice);
      span.extend(rest);
      // An operator does not compute while it waits in a collective that it called.
      if (activity == Activity::Compute) {
        for (const TimeRange wait : waits.from(rest.begin)) {
          if (wait.begin >= rest.end) break;
          if (wait.begin > rest.begin) collector.add({rest.begin, wait.begin}, activity);
          rest.begin = wait.end;
        }
      }
      if (rest.valid()) collector.add(rest, activity);
    }
  }
  return std::move(collector).finish(span, span.length(), profile.clock);
}

DeviceTimes sumOf(const std::vector<DeviceActivity>& devices) {
  DeviceTimes sum;
  for (const DeviceActivity& device : devices) sum += device.times;
  return sum;
}

std::optional<double> dutyCycleOf(const Profile& profile) {
  double active = 0;
  double span = 0;
  for (const Device& device : profile.devices) {
    active += static_cast<double>(device.duty.value_or(Duty()).active);
    span += static_cast<double>(device.duty.value_or(Duty()).span);
  }
  return span > 0 ? std::optional(active / span) : std::nullopt;
}

}  // namespace opscope
