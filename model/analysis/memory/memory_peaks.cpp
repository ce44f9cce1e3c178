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
  std::vector<MemoryPeak> peaks;
  for (size_t index = 0; index < profile.series.size(); ++index) {
    const Series& series = profile.series[index];
    const std::span<const Sample> inside = samplesWithin(series, scope.rangeIn(profile));
    if (series.role != Series::Role::MemoryInUse || inside.empty()) continue;
    const auto highest = std::ranges::max_element(inside, {}, &Sample::value);
    MemoryPeak peak{index, *highest};
    for (const Series& other : profile.series) {
      if (other.role == Series::Role::Capacity && other.group == series.group)
        peak.capacity = other.samples.back().value;
    }
    const std::optional<TrackId> thread = threadOfPeak(profile, *highest);
    for (TrackId track = 0; track < profile.tracks.size(); ++track) {
      const SliceId slice =
          thread.value_or(track) == track ? runningOn(profile, profile.tracks[track], highest->time) : kNoSlice;
      if (slice != kNoSlice && isWork(profile.opOf(slice))) peak.running.push_back({profile.slices.op[slice], slice});
    }

    peaks.push_back(std::move(peak));
  }
  std::ranges::stable_sort(peaks, std::greater(), [](const MemoryPeak& one) { return one.peak.value; });
  return peaks;
}

}  // namespace opscope
