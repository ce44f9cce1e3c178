#include "model/analysis/steps/step_summary.h"

#include <algorithm>
#include <map>

#include "model/derive/steps/step_finder.h"

namespace opscope {
namespace {

// -1 for none.
int32_t stepOf(const Profile& profile, StepFinder& finder, SliceId slice, Request request) {
  const StepFinder::Place place = finder.placeOf(request);
  if (place.step + 1 < std::ssize(profile.steps) || request.time <= place.end) return place.step;
  const Op& op = profile.opOf(slice);
  const bool runsLate = op.side == Side::Device ? profile.launches.empty() : !op.origin().program.empty();
  return runsLate ? place.step : -1;
}

void addBacklog(const Profile& profile, StepSummary& summary) {
  StepFinder finder(profile);
  std::map<std::pair<OpId, int32_t>, StepSummary::OpInStep> sums;
  for (const auto [slice] : profile.backlog) {
    const int32_t step = stepOf(profile, finder, slice, {slice, profile.slices.start[slice]});
    if (step < 0 || !profile.mainSections.contains(profile.opOf(slice).section)) continue;
    StepSummary::OpInStep& sum = sums[{profile.slices.op[slice], step}];
    sum = {static_cast<uint32_t>(step), sum.calls + 1, std::min(sum.self + profile.slices.self[slice], kMostTicks)};
  }
  for (const auto& [key, sum] : sums) summary.backlog.push_back({key.first, sum});
}

void addActivity(const Profile& profile, std::span<const DeviceActivity> devices, StepSummary& summary) {
  summary.activity.resize(profile.steps.size());
  for (const DeviceActivity& device : devices) {
    const IntervalUnion exposed = device.occupancy.comm.without(device.occupancy.compute);
    const auto share = [&](Ticks ticks) { return profile.clock.toNs(ticks) / static_cast<double>(devices.size()); };
    for (size_t step = 0; step < profile.steps.size(); ++step) {
      summary.activity[step].computeNs += share(device.occupancy.compute.lengthWithin(profile.steps[step].elapsed));
      summary.activity[step].exposedCommNs += share(exposed.lengthWithin(profile.steps[step].elapsed));
    }
  }
}

void addCollectives(const Profile& profile, StepSummary& summary) {
  std::map<std::pair<CollectiveKind, std::string>, uint32_t> channels;
  StepFinder finder(profile);
  const std::vector<SliceId> slices = collectiveSlices(profile, {});
  const auto deviceOf = [&](SliceId slice) { return profile.tracks[profile.trackOf(slice)].device; };
  CollectiveCalls calls(profile);
  for (const SliceId slice : slices) {
    if (deviceOf(slice) != deviceOf(slices[0])) continue;
    const CollectiveCall call = calls.of(slice);
    const StepSummary::Channel own = channelOf(profile.opOf(slice), call);
    const auto [channel, isNew] = channels.try_emplace({own.kind, own.group}, static_cast<uint32_t>(channels.size()));
    if (isNew) summary.channels.push_back(own);
    summary.collectives.push_back({channel->second, stepOf(profile, finder, slice), call.sequence.value_or(-1),
                                   profile.slices.start[slice], profile.slices.length[slice]});
  }
  std::ranges::stable_sort(summary.collectives, {}, &StepSummary::Call::start);
}

}  // namespace

StepSummary::Channel channelOf(const Op& op, const CollectiveCall& call) {
  // A compiled collective is known by its instruction.
  return {call.kind, op.origin().program.empty() ? call.group + ' ' + call.members : op.name};
}

int32_t stepOf(const Profile& profile, StepFinder& finder, SliceId slice) {
  const bool onDevice = profile.opOf(slice).side == Side::Device;
  return stepOf(
      profile, finder, slice,
      onDevice ? requestOf(profile, slice, profile.launchOf(slice)) : Request{slice, profile.slices.start[slice]});
}

OpsByStep opsByStep(const Profile& profile) {
  using OpInStep = StepSummary::OpInStep;
  OpsByStep ops(profile.ops.size());
  if (profile.steps.empty()) return ops;
  StepFinder finder(profile);
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice) {
    stopIfCancelled(slice);
    const Section section = profile.opOf(slice).section;
    const int32_t step = profile.mainSections.contains(section) || section == Section::FrameworkOps
                             ? stepOf(profile, finder, slice)
                             : -1;
    if (step < 0) continue;
    std::vector<OpInStep>& entries = ops[profile.slices.op[slice]];
    if (entries.empty() || entries.back().step != static_cast<uint32_t>(step))
      entries.push_back({static_cast<uint32_t>(step)});
    ++entries.back().calls;
    entries.back().self = std::min(entries.back().self + profile.slices.self[slice], kMostTicks);
  }
  // An op that runs on several rows has come once for each.
  for (std::vector<OpInStep>& entries : ops) {
    std::ranges::stable_sort(entries, {}, &OpInStep::step);
    std::vector<OpInStep> joined;
    for (const OpInStep& entry : entries) {
      if (joined.empty() || joined.back().step != entry.step) joined.push_back({entry.step});
      joined.back().calls += entry.calls;
      joined.back().self = std::min(joined.back().self + entry.self, kMostTicks);
    }
    entries = std::move(joined);
  }
  return ops;
}

StepSummary stepSummaryOf(const Profile& profile, const Summary& summary) {
  StepSummary steps{.ops = opsByStep(profile)};
  addBacklog(profile, steps);
  addActivity(profile, summary.host ? std::span(&*summary.host, 1) : std::span(summary.devices), steps);
  addCollectives(profile, steps);
  return steps;
}

}  // namespace opscope
