#include "model/analysis/memory/memory_peaks.h"

#include <algorithm>
#include <map>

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

// Which thread allocated is not kept, so it is taken to be the one whose work began last.
SliceId allocatorAt(const Profile& profile, Ticks time) {
  SliceId best = kNoSlice;
  const auto rank = [&](SliceId slice) { return std::pair(isWork(profile.opOf(slice)), profile.slices.start[slice]); };
  for (const Track& track : profile.tracks) {
    const SliceId slice = track.device ? kNoSlice : runningOn(profile, track, time);
    if (slice != kNoSlice && (best == kNoSlice || rank(slice) > rank(best))) best = slice;
  }
  return best;
}

std::vector<MemoryPeak::Call> growthTo(const Profile& profile, std::span<const Sample> samples) {
  std::map<std::optional<OpId>, std::pair<MemoryPeak::Call, double>> byOp;  // With the largest single rise.
  double level = samples.back().value;
  for (size_t index = samples.size() - 1; index > 0; --index) {
    const double rise = level - samples[index - 1].value;
    if (rise <= 0) continue;
    level = samples[index - 1].value;
    const SliceId slice = allocatorAt(profile, samples[index].time);
    const auto op = slice == kNoSlice ? std::nullopt : std::optional(profile.identityOf(profile.slices.op[slice]));
    auto& [growth, largest] = byOp[op];
    growth.op = op;
    growth.bytes += rise;
    if (rise > largest) std::tie(growth.slice, largest) = std::pair(slice, rise);
  }
  std::vector<MemoryPeak::Call> growth;
  growth.reserve(byOp.size());
  for (const auto& [op, entry] : byOp) growth.push_back(entry.first);
  std::ranges::stable_sort(growth, std::greater(), &MemoryPeak::Call::bytes);
  return growth;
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
    for (const Track& track : profile.tracks) {
      const SliceId slice = runningOn(profile, track, highest->time);
      if (slice != kNoSlice && isWork(profile.opOf(slice))) peak.running.push_back({profile.slices.op[slice], slice});
    }
    if (series.holds) peak.growth = growthTo(profile, {inside.begin(), highest + 1});
    peaks.push_back(std::move(peak));
  }
  std::ranges::stable_sort(peaks, std::greater(), [](const MemoryPeak& one) { return one.peak.value; });
  return peaks;
}

}  // namespace opscope
