#include "model/analysis/memory/memory_peaks.h"

#include <algorithm>

#include "model/analysis/series/series_levels.h"

namespace opscope {
namespace {

// Autograd's wrappers and a program's loops say less than the op inside them.
bool isWork(const Op& op) {
  const bool wrapper = op.pass == Pass::Backward && op.kind == OpKind::Operator && !op.sharedOrigin;
  return (op.kind == OpKind::Operator || op.kind == OpKind::Kernel) && op.section != Section::Unlisted && !wrapper &&
         !op.traits.contains(Trait::HasInnerOps);
}

// Its outermost work, or else whatever it is innermost in.
SliceId runningOn(const Profile& profile, const Track& track, Ticks time) {
  SliceId innermost = kNoSlice;
  for (const SliceRange row : track.rows) {
    const SliceId slice = profile.sliceAt(row, time);
    if (slice == kNoSlice || profile.opOf(slice).section == Section::Unlisted) continue;
    if (isWork(profile.opOf(slice))) return slice;
    innermost = slice;
  }
  return innermost;
}

// The tracks that may have been using a memory.
class Runners {
 public:
  explicit Runners(const Profile& profile) : profile_(profile), spans_(profile.tracks.size(), TimeRange::none()) {
    for (TrackId id = 0; id < profile.tracks.size(); ++id) {
      for (const SliceRange row : profile.tracks[id].rows) {
        if (row.size() > 0) spans_[id].extend({profile.slices.start[row.begin], profile.slices.end(row.end - 1)});
      }
    }
  }

  // What runs on another device says nothing about this one's memory.
  std::vector<TrackId> at(Ticks time, std::optional<DeviceId> device) const {
    std::vector<TrackId> tracks;
    for (TrackId id = 0; id < spans_.size(); ++id) {
      if (spans_[id].begin > time || spans_[id].end < time) continue;
      if (!device || profile_.tracks[id].device.value_or(*device) == device) tracks.push_back(id);
    }
    return tracks;
  }

 private:
  const Profile& profile_;
  std::vector<TimeRange> spans_;
};

// Nothing if no recorded allocation reached it.
std::optional<TrackId> threadOfPeak(const Profile& profile, Sample peak) {
  for (const Heap& heap : profile.heaps) {
    if (heap.owners != Heap::Owners::ByThread) continue;
    const Moment moment = heap.peak(heap.momentAt(peak.time - 1), heap.momentAt(peak.time));
    if (static_cast<double>(heap.live[moment]) != peak.value || moment == 0) continue;
    const auto allocation = std::ranges::find(heap.allocations, moment, &Allocation::from);
    if (allocation != heap.allocations.end()) return allocation->thread;
  }
  return std::nullopt;
}

}  // namespace

std::vector<MemoryPeak> memoryPeaks(const Profile& profile, const Scope& scope) {
  if (std::ranges::count(profile.series, Series::Role::MemoryInUse, &Series::role) == 0) return {};
  std::vector<std::optional<double>> capacities(profile.groups.size());
  for (const Series& series : profile.series) {
    if (series.role == Series::Role::Capacity) capacities[series.group] = series.samples.back().value;
  }
  const Runners runners(profile);
  std::vector<MemoryPeak> peaks;
  for (size_t index = 0; index < profile.series.size(); ++index) {
    const Series& series = profile.series[index];
    const std::span<const Sample> inside = samplesWithin(series, scope.rangeIn(profile));
    if (series.role != Series::Role::MemoryInUse || inside.empty()) continue;
    const Sample highest = std::ranges::max(inside, {}, &Sample::value);
    MemoryPeak& peak = peaks.emplace_back(MemoryPeak{index, highest, capacities[series.group]});
    const std::optional<TrackId> thread = threadOfPeak(profile, highest);
    for (const TrackId track :
         thread ? std::vector{*thread} : runners.at(highest.time, profile.groups[series.group].device)) {
      const SliceId slice =
          track < profile.tracks.size() ? runningOn(profile, profile.tracks[track], highest.time) : kNoSlice;
      if (slice != kNoSlice && isWork(profile.opOf(slice))) peak.running.push_back({profile.slices.op[slice], slice});
    }
  }
  std::ranges::stable_sort(peaks, std::greater(), [](const MemoryPeak& one) { return one.peak.value; });
  return peaks;
}

}  // namespace opscope
