#include "model/analysis/idle.h"

#include <algorithm>

namespace opscope {
namespace {

// Holistic Trace Analysis's limit for the gap between two queued kernels.
constexpr double kLongestGapNs = 30'000;

// The earliest launch among the work that starts at each time.
absl::flat_hash_map<std::pair<DeviceId, Ticks>, SliceId> launchesByStart(const Profile& profile) {
  absl::flat_hash_map<std::pair<DeviceId, Ticks>, SliceId> calls;
  for (const Launch& launch : profile.launches) {
    const auto device = profile.tracks[profile.trackOf(launch.work)].device;
    if (!device || profile.opOf(launch.work).activity == Activity::None) continue;
    SliceId& earliest = calls.try_emplace({*device, profile.slices.start[launch.work]}, launch.call).first->second;
    if (profile.slices.start[launch.call] < profile.slices.start[earliest]) earliest = launch.call;
  }
  return calls;
}

using OpTimes = absl::flat_hash_map<OpId, double>;

void addSelfTimes(const Profile& profile, const Track& track, const IntervalUnion& times, OpTimes& sums) {
  const SliceColumns& slices = profile.slices;
  const auto holderOf = [&](SliceId slice) {
    SliceId holder = slice;
    while (holder != kNoSlice && profile.opOf(holder).kind == OpKind::Frame) holder = slices.parent[holder];
    const bool named = holder != kNoSlice && profile.opOf(holder).section != Section::Unlisted;
    return profile.identityOf(slices.op[named ? holder : slice]);
  };
  for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
    const auto inside = static_cast<double>(times.lengthWithin(slices.range(slice)));
    if (inside == 0) continue;
    sums[holderOf(slice)] += inside;
    if (slices.parent[slice] != kNoSlice) sums[holderOf(slices.parent[slice])] -= inside;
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
  return IntervalUnion(ranges);
}

IdleCauses idleCauses(const Profile& profile, const Scope& scope, const std::vector<DeviceActivity>& devices) {
  const Clock& clock = profile.clock;
  const auto launches = launchesByStart(profile);
  const IntervalUnion syncs = timesOfTrait(profile, {scope.range}, Trait::Sync, Side::Host);
  const IntervalUnion inputs = timesOfTrait(profile, {scope.range}, Trait::InputWait, Side::Host);
  IdleCauses causes;
  std::map<std::optional<TrackId>, std::vector<TimeRange>> hostWaits;
  for (const DeviceActivity& device : devices) {
    const IntervalUnion gaps = IntervalUnion({device.occupancy.span}).without(device.occupancy.busy);
    // A TPU's idle time is by its own clock.
    const double scale = gaps.empty() ? 0 : device.times.idleNs / clock.toNs(gaps.length());
    for (const TimeRange gap : gaps.ranges()) {
      const double ns = clock.toNs(gap.length());
      const auto launch = launches.find(std::pair(device.device, gap.end));
      const bool linked = launch != launches.end();
      const bool late = linked ? profile.slices.start[launch->second] > gap.begin : ns >= kLongestGapNs;
      if (gap.length() > causes.longest.length()) causes.longest = gap;
      if (!late) {
        (ns < kLongestGapNs ? causes.gapsNs : causes.syncNs) += ns * scale;
      } else if (syncs.lengthWithin({gap.begin - 1, gap.begin}) > 0 && inputs.lengthWithin(gap) * 2 < gap.length()) {
        causes.syncNs += ns * scale;
      } else {
        causes.hostNs += ns * scale;
        hostWaits[linked ? std::optional(profile.trackOf(launch->second)) : std::nullopt].push_back(gap);
      }
    }
  }
  for (auto& [track, waits] : hostWaits) causes.hostWaits[track] = IntervalUnion(waits);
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
