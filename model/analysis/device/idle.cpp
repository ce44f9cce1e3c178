#include "model/analysis/device/idle.h"

#include <algorithm>
#include <tuple>

#include "model/base/sorting.h"
#include "model/producers/calls.h"

namespace opscope {
namespace {

// Holistic Trace Analysis's limit for the gap between two queued kernels.
constexpr double kLongestGapNs = 30'000;
// No launch takes this long, so the host did something else.
constexpr double kLeastStallNs = 1e6;

// A copy to or from pageable memory is done before its call returns, even if that is named Async.
bool blocksItsCall(const Profile& profile, Edge launch) {
  return profile.opOf(launch.to).activity == Activity::Copy &&
         profile.slices.end(launch.to) <= profile.slices.end(launch.from) &&
         profile.clock.toNs(profile.slices.length[launch.from]) >= kLongestGapNs &&
         callRoleOf(profile.opOf(launch.from)) == CallRole::None;
}

ScopedSlices slicesOfTrait(const Profile& profile, const Scope& scope, Trait trait, Side side) {
  ScopedSlices scoped(profile, scope.unfiltered());
  for (OpId op = 0; op < profile.ops.size(); ++op) {
    if (!profile.ops[op].traits.contains(trait) || profile.ops[op].side != side) scoped.excludeOp(op);
  }
  return scoped;
}

}  // namespace

IntervalUnion timesOfTrait(const Profile& profile, const Scope& scope, Trait trait, Side side) {
  const auto has = [&](const Op& op) { return op.traits.contains(trait) && op.side == side; };
  if (std::ranges::none_of(profile.ops, has)) return {};
  const ScopedSlices scoped = slicesOfTrait(profile, scope, trait, side);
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

IdleJudge::IdleJudge(const Profile& profile, const Scope& scope)
    : profile_(profile),
      range_(scope.range),
      inputs_(timesOfTrait(profile, {scope.range}, Trait::InputWait, Side::Host)) {
  const SliceColumns& slices = profile.slices;
  const auto order = [&](const LaunchedStart& one, const LaunchedStart& other) {
    if (one.device != other.device || one.start != other.start)
      return std::tie(one.device, one.start) < std::tie(other.device, other.start);
    return slices.start[one.call] < slices.start[other.call];
  };
  std::vector<LaunchedStart> starts;
  reserveLarge(starts, profile.launches.size());
  auto track = profile.tracks.begin();
  for (const Edge launch : profile.launches) {
    while (!track->slices.contains(launch.to)) ++track;
    if (!track->device || profile.opOf(launch.to).activity == Activity::None) continue;
    starts.push_back({*track->device, launch.from, slices.start[launch.to]});
    if (blocksItsCall(profile, launch))
      blockingCopies_[profile.trackOf(launch.from)].push_back(slices.range(launch.from));
  }
  sortRuns(starts, order);
  starts_ = std::make_shared<const std::vector<LaunchedStart>>(std::move(starts));
}

// Had the host not waited for the device when the gap began, it could have been ahead by as long as it waited.
Ticks IdleJudge::blockedBefore(TimeRange gap, std::optional<TrackId> thread) {
  if (blocked_.empty()) {
    Waits all = blockingCopies_;
    std::vector<TimeRange>& ofAnyThread = all[std::nullopt];
    const ScopedSlices syncs = slicesOfTrait(profile_, {range_}, Trait::Sync, Side::Host);
    syncs.forEach(
        [&](SliceId slice) { ofAnyThread.push_back(all[profile_.trackOf(slice)].emplace_back(syncs.partOf(slice))); });
    for (auto& [track, ranges] : all) blocked_.emplace(track, std::move(ranges));
  }
  // Gaps come in order, and mostly of one thread.
  if (!cursor_ || cursor_->thread != thread || gap.begin < cursor_->time)
    cursor_ = {thread, 0, IntervalSweep(blocked_[thread].from(gap.begin - 1))};
  cursor_->time = gap.begin;
  const auto waits = cursor_->sweep.from(gap.begin - 1);
  return waits.empty() || waits[0].begin >= gap.begin ? 0 : std::min(waits[0].length(), gap.length());
}

void IdleJudge::judge(TimeRange gap, double ns, SliceId call, bool afterAllWork, IdleCauses& causes, Waits* hostWaits) {
  const bool isLong = profile_.clock.toNs(gap.length()) >= kLongestGapNs;
  ++causes.gaps;

  if (gap.length() > causes.longest.length()) causes.longest = gap;
  if (!isLong && (call == kNoSlice || profile_.slices.start[call] <= gap.begin)) {
    causes.gapNs += ns;
    return;
  }
  // A call that still runs, such as the launch of a large graph, has not handed its work over yet.
  if (call != kNoSlice && profile_.slices.end(call) <= gap.begin) {
    causes.syncNs += ns;
    causes.dependentNs += ns;
    return;
  }
  const auto thread = call == kNoSlice ? std::nullopt : std::optional(profile_.trackOf(call));
  const bool forInput = inputs_.lengthWithin(gap) * 2 >= gap.length();
  const Ticks blocked = forInput ? 0 : blockedBefore(gap, thread);
  const double restNs = ns * static_cast<double>(gap.length() - blocked) / static_cast<double>(gap.length());
  causes.syncNs += ns - restNs;
  if (hostWaits != nullptr && blocked < gap.length()) (*hostWaits)[thread].push_back({gap.begin + blocked, gap.end});
  if (!thread && !forInput && !afterAllWork) {
    causes.unknownNs += restNs;
    return;
  }
  causes.hostNs += restNs;
  if (forInput) causes.inputNs += restNs;
  if (!forInput && restNs >= kLeastStallNs) causes.stalledNs += restNs;
}

IdleCauses IdleJudge::sum(std::span<const DutySpan> duties, Waits* hostWaits) {
  IdleCauses causes;
  for (const DutySpan& duty : duties) {
    const Occupancy& occupancy = duty.device->occupancy;
    const Ticks idle = duty.span.length() - occupancy.busy.lengthWithin(duty.span);
    const double idleNs = idleNsOf(duty, profile_.clock);
    if (idle == 0) {
      causes.unknownNs += idleNs;  // By the device's own clock.
      continue;
    }
    const double nsPerTick = idleNs / static_cast<double>(idle);
    IntervalSweep blindSpots(profile_.blindSpots.ranges());
    std::span<const LaunchedStart> ahead =
        std::ranges::equal_range(*starts_, duty.device->device, {}, &LaunchedStart::device);
    occupancy.busy.forEachGap(duty.span, [&](TimeRange gap) {
      const Ticks blind = blindSpots.lengthWithin(gap);
      causes.blindNs += static_cast<double>(blind) * nsPerTick;
      if (blind == gap.length()) return;
      while (!ahead.empty() && ahead[0].start < gap.end) ahead = ahead.subspan(1);
      const SliceId call = !ahead.empty() && ahead[0].start == gap.end ? ahead[0].call : kNoSlice;
      judge(gap, static_cast<double>(gap.length() - blind) * nsPerTick, call, gap.begin >= occupancy.span.end, causes,
            hostWaits);
    });
  }
  causes.unknownNs += causes.blindNs;
  return causes;
}

IdleCauses IdleJudge::causesIn(std::span<const DutySpan> duties) {
  Waits hostWaits;
  IdleCauses causes = sum(duties, &hostWaits);
  for (auto& [thread, waits] : hostWaits)
    causes.hostWaits[thread] = IntervalUnion(std::move(waits)).without(profile_.blindSpots);
  return causes;
}

IdleTimes IdleJudge::timesOf(std::span<const DeviceActivity> devices) {
  std::vector<DutySpan> duties;
  for (const DeviceActivity& device : devices) {
    if (device.occupancy.span.valid()) duties.push_back({&device, device.occupancy.span});
  }
  const IdleCauses causes = sum(duties, nullptr);
  return {causes.hostNs, causes.syncNs, causes.gapNs, causes.unknownNs};
}

}  // namespace opscope
