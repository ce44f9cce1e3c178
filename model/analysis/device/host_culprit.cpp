#include "model/analysis/device/host_culprit.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "model/base/parallel.h"
#include "model/derive/hand_offs.h"
#include "model/derive/owners.h"
#include "model/producers/calls.h"

namespace opscope {
namespace {

constexpr double kLeastShare = 0.1;

using OpTimes = absl::flat_hash_map<OpId, double>;

OpTimes selfTimesIn(const Profile& profile, const Track& track, const IntervalUnion& times) {
  const SliceColumns& slices = profile.slices;
  Owners outsideFrames(
      profile, [&](SliceId slice, SliceId outer) { return profile.opOf(slice).kind == OpKind::Frame ? outer : slice; });
  const auto holderOf = [&](SliceId slice) {
    const SliceId holder = profile.opOf(slice).kind == OpKind::Frame ? outsideFrames.of(slice) : slice;
    const bool named = holder != kNoSlice && profile.opOf(holder).section != Section::Unlisted &&
                       profile.opOf(holder).kind != OpKind::Step;
    return profile.identityOf(slices.op[named ? holder : slice]);
  };
  OpTimes sums;
  for (const SliceRange row : track.rows) {
    IntervalSweep sweep(times.ranges());
    for (SliceId slice = row.begin; slice < row.end; ++slice) {
      constexpr size_t kFewTimes = 8;  // Beyond these, a search is quicker than adding them up.
      const TimeRange range = slices.range(slice);
      const std::span<const TimeRange> ahead = sweep.from(range.begin);
      const bool coversMany = ahead.size() > kFewTimes && ahead[kFewTimes].begin < range.end;
      const auto inside = static_cast<double>(coversMany ? times.lengthWithin(range) : sweep.lengthWithin(range));
      if (inside == 0) continue;
      sums[holderOf(slice)] += inside;
      if (slices.parent[slice] != kNoSlice) sums[holderOf(slices.parent[slice])] -= inside;
    }
  }
  return sums;
}

IntervalUnion timesOfRow(const Profile& profile, SliceRange row) {
  std::vector<TimeRange> ranges;
  ranges.reserve(row.size());
  for (SliceId slice = row.begin; slice < row.end; ++slice) ranges.push_back(profile.slices.range(slice));
  return IntervalUnion(std::move(ranges));
}

// A gap is that of the caller outside a hand-off, and of the worker inside it, whichever of the two launched next.
std::map<TrackId, IntervalUnion> waitsByThread(const Profile& profile, const IdleCauses& causes) {
  std::map<TrackId, IntervalUnion> waits;
  for (const auto& [thread, times] : causes.hostWaits) {
    if (thread) waits[*thread] = times;
  }
  std::map<std::pair<TrackId, TrackId>, std::vector<TimeRange>> handedOver;
  for (const HandOff& one : handOffsOf(profile)) handedOver[{one.caller, one.worker}].push_back(one.range);
  for (const auto& [threads, ranges] : handedOver) {
    const IntervalUnion both = waits[threads.first].with(waits[threads.second]);
    const IntervalUnion working(ranges);
    const IntervalUnion ownOps = timesOfRow(profile, profile.tracks[threads.second].rows[0]);
    waits[threads.second] = both.intersection(working).with(waits[threads.second].intersection(ownOps));
    waits[threads.first] = both.without(waits[threads.second]);
  }
  return waits;
}

IntervalUnion allWaitsOf(const IdleCauses& causes) {
  if (causes.hostWaits.size() == 1) return causes.hostWaits.begin()->second;
  std::vector<TimeRange> ranges;
  for (const auto& [thread, waits] : causes.hostWaits) std::ranges::copy(waits.ranges(), std::back_inserter(ranges));
  return IntervalUnion(std::move(ranges));
}

bool canHoldUp(const Op& op) {
  return op.section != Section::Unlisted && op.kind != OpKind::Step && op.kind != OpKind::Wait &&
         !op.traits.contains(Trait::Sync);
}

// On a thread that is not known to matter, a range or a frame may only be sleeping.
bool surelyWorks(const Op& op) {
  return canHoldUp(op) && (op.kind == OpKind::Operator || op.kind == OpKind::Runtime) &&
         hostDelayOf(op) != HostDelay::Waits;
}

}  // namespace

std::optional<HostCulprit> hostCulpritOf(const Profile& profile, const IdleCauses& causes) {
  const IntervalUnion all = allWaitsOf(causes);
  if (all.empty()) return std::nullopt;
  std::optional<HostCulprit> culprit;
  const auto examine = [&](TrackId thread, const OpTimes& times, bool (*counts)(const Op&)) {
    for (const auto& [op, ticks] : times) {
      const double share = std::min(ticks / static_cast<double>(all.length()), 1.0);
      if (share < kLeastShare || !counts(profile.ops[op])) continue;
      if (!culprit || std::pair(share, op) > std::pair(culprit->share, culprit->op)) culprit = {op, thread, share};
    }
  };
  const std::map<TrackId, IntervalUnion> known = waitsByThread(profile, causes);
  const std::vector<std::pair<TrackId, IntervalUnion>> threads(known.begin(), known.end());
  std::vector<OpTimes> times(threads.size());
  parallelFor(threads.size(), [&](size_t one) {
    times[one] = selfTimesIn(profile, profile.tracks[threads[one].first], threads[one].second);
  });
  for (size_t one = 0; one < threads.size(); ++one) examine(threads[one].first, times[one], canHoldUp);
  if (culprit) return culprit;
  for (TrackId thread = 0; thread < profile.tracks.size(); ++thread) {
    if (profile.tracks[thread].device || known.contains(thread)) continue;
    // Without launches, the thread that drives the device is known only by holding the steps.
    const bool drives = known.empty() && std::ranges::any_of(profile.steps, [&](const Step& step) {
                          return profile.tracks[thread].slices.contains(step.slice);
                        });
    examine(thread, selfTimesIn(profile, profile.tracks[thread], all), drives ? canHoldUp : surelyWorks);
  }
  return culprit;
}

}  // namespace opscope
