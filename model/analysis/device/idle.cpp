#include "model/analysis/device/idle.h"

#include <algorithm>

#include "model/derive/owners.h"

namespace opscope {
namespace {

// Holistic Trace Analysis's limit for the gap between two queued kernels.
constexpr double kLongestGapNs = 30'000;

struct LaunchedStart {
  DeviceId device;
  Ticks start;
  Ticks launchedAt;
  TrackId launcher;
};

// By device and time, and the earliest launch first.
std::vector<LaunchedStart> launchedStarts(const Profile& profile) {
  std::vector<LaunchedStart> starts;
  reserveLarge(starts, profile.launches.size());
  for (const Edge launch : profile.launches) {
    const auto device = profile.tracks[profile.trackOf(launch.to)].device;
    if (!device || profile.opOf(launch.to).activity == Activity::None) continue;
    starts.push_back(
        {*device, profile.slices.start[launch.to], profile.slices.start[launch.from], profile.trackOf(launch.from)});
  }
  std::ranges::stable_sort(starts, {},
                           [](const LaunchedStart& one) { return std::tie(one.device, one.start, one.launchedAt); });
  return starts;
}

using OpTimes = absl::flat_hash_map<OpId, double>;

void addSelfTimes(const Profile& profile, const Track& track, const IntervalUnion& times, OpTimes& sums) {
  const SliceColumns& slices = profile.slices;
  Owners outsideFrames(
      profile, [&](SliceId slice, SliceId outer) { return profile.opOf(slice).kind == OpKind::Frame ? outer : slice; });
  const auto holderOf = [&](SliceId slice) {
    const SliceId holder = profile.opOf(slice).kind == OpKind::Frame ? outsideFrames.of(slice) : slice;
    const bool named = holder != kNoSlice && profile.opOf(holder).section != Section::Unlisted;
    return profile.identityOf(slices.op[named ? holder : slice]);
  };
  for (const SliceRange row : track.rows) {
    IntervalSweep sweep(times.ranges());
    for (SliceId slice = row.begin; slice < row.end; ++slice) {
      const auto inside = static_cast<double>(sweep.lengthWithin(slices.range(slice)));
      if (inside == 0) continue;
      sums[holderOf(slice)] += inside;
      if (slices.parent[slice] != kNoSlice) sums[holderOf(slices.parent[slice])] -= inside;
    }
  }
}

void keepLargest(const Profile& profile, const OpTimes& sums, double whole, std::optional<HostCulprit>& best) {
  for (const auto& [id, ticks] : sums) {
    const Op& op = profile.ops[id];
    const double share = std::min(ticks / whole, 1.0);
    if (op.section == Section::Unlisted || op.kind == OpKind::Step || op.kind == OpKind::Wait || share < 0.1) continue;
    if (!best || std::pair(share, id) > std::pair(best->share, best->op)) best = {id, share};
  }
}

// Had the host not waited for the device when the gap began, it could have been ahead by as long as it waited.
class SyncWaits {
 public:
  SyncWaits(const Profile& profile, const Scope& scope) : profile_(profile), range_(scope.range) {}

  Ticks shareOf(TimeRange gap, std::optional<TrackId> launcher) {
    const auto [entry, isNew] = byThread_.try_emplace(launcher);
    if (isNew) {
      const Scope thread{range_, launcher ? std::vector{*launcher} : std::vector<TrackId>()};
      entry->second = timesOfTrait(profile_, thread, Trait::Sync, Side::Host);
    }
    const auto waits = entry->second.from(gap.begin - 1);
    return waits.empty() || waits[0].begin >= gap.begin ? 0 : std::min(waits[0].length(), gap.length());
  }

 private:
  const Profile& profile_;
  std::optional<TimeRange> range_;
  std::map<std::optional<TrackId>, IntervalUnion> byThread_;
};

}  // namespace

IntervalUnion timesOfTrait(const Profile& profile, const Scope& scope, Trait trait, Side side) {
  const auto has = [&](const Op& op) { return op.traits.contains(trait) && op.side == side; };
  if (std::ranges::none_of(profile.ops, has)) return {};
  ScopedSlices scoped(profile, scope.unfiltered());
  for (OpId op = 0; op < profile.ops.size(); ++op) {
    if (!has(profile.ops[op])) scoped.excludeOp(op);
  }
  std::vector<TimeRange> ranges;
  scoped.forEach([&](SliceId slice) { ranges.push_back(scoped.partOf(slice)); });
  return IntervalUnion(std::move(ranges));
}

double idleNsOf(const DutySpan& duty, const Clock& clock) {
  const Occupancy& occupancy = duty.device->occupancy;
  // A TPU's idle time is by its own clock.
  if (duty.span == occupancy.span) return duty.device->times.idleNs;
  return clock.toNs(duty.span.length() - occupancy.busy.lengthWithin(duty.span));
}

IdleCauses idleCauses(const Profile& profile, const Scope& scope, const std::vector<DutySpan>& duties) {
  const Clock& clock = profile.clock;
  const std::vector<LaunchedStart> starts = launchedStarts(profile);
  SyncWaits syncs(profile, scope);
  const IntervalUnion inputs = timesOfTrait(profile, {scope.range}, Trait::InputWait, Side::Host);
  IdleCauses causes;
  std::map<std::optional<TrackId>, std::vector<TimeRange>> hostWaits;
  for (const DutySpan& duty : duties) {
    const IntervalUnion& busy = duty.device->occupancy.busy;
    const Ticks idle = duty.span.length() - busy.overlapWith(IntervalUnion({duty.span}));
    const double nsPerTick = idle == 0 ? 0 : idleNsOf(duty, clock) / static_cast<double>(idle);
    const auto nsOf = [&](Ticks ticks) { return static_cast<double>(ticks) * nsPerTick; };
    std::span<const LaunchedStart> ahead =
        std::ranges::equal_range(starts, duty.device->device, {}, &LaunchedStart::device);
    busy.forEachGap(duty.span, [&](TimeRange gap) {
      while (!ahead.empty() && ahead[0].start < gap.end) ahead = ahead.subspan(1);
      const auto launcher =
          !ahead.empty() && ahead[0].start == gap.end ? std::optional(ahead[0].launcher) : std::nullopt;
      const bool isLong = clock.toNs(gap.length()) >= kLongestGapNs;
      if (gap.length() > causes.longest.length()) causes.longest = gap;
      if (launcher ? ahead[0].launchedAt <= gap.begin : !isLong) {
        (isLong ? causes.dependentNs : causes.gapsNs) += nsOf(gap.length());
        return;
      }
      const Ticks synced = inputs.lengthWithin(gap) * 2 < gap.length() ? syncs.shareOf(gap, launcher) : 0;
      causes.syncNs += nsOf(synced);
      causes.hostNs += nsOf(gap.length() - synced);
      if (synced < gap.length()) hostWaits[launcher].push_back({gap.begin + synced, gap.end});
    });
  }
  causes.syncNs += causes.dependentNs;
  for (auto& [track, waits] : hostWaits) causes.hostWaits[track] = IntervalUnion(std::move(waits));
  return causes;
}

std::optional<HostCulprit> busiestHostOp(const Profile& profile, const IdleCauses& causes) {
  IntervalUnion all;
  OpTimes onLaunchers;
  double waited = 0;
  for (const auto& [track, waits] : causes.hostWaits) {
    all = all.with(waits);
    waited += static_cast<double>(waits.length());
    if (track) addSelfTimes(profile, profile.tracks[*track], waits, onLaunchers);
  }
  std::optional<HostCulprit> busiest;
  keepLargest(profile, onLaunchers, waited, busiest);
  if (busiest || all.empty()) return busiest;
  for (const Track& track : profile.tracks) {
    // Each thread by itself, or a pool of sleepers would outweigh the one that works.
    OpTimes sums;
    if (!track.device) addSelfTimes(profile, track, all, sums);
    keepLargest(profile, sums, static_cast<double>(all.length()), busiest);
  }
  return busiest;
}

}  // namespace opscope
