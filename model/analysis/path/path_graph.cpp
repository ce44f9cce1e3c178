#include "model/analysis/path/path_graph.h"

#include <algorithm>

#include "model/analysis/device/device_activity.h"
#include "model/analysis/path/graph/draft.h"
#include "model/base/errors.h"
#include "model/producers/calls.h"

namespace opscope {

std::span<const PathGraph::Wait> PathGraph::waitsOf(NodeId node) const {
  const Wait* first = std::ranges::lower_bound(waits, node, {}, &Wait::to);
  return {first, std::find_if(first, waits.end(), [&](const Wait& wait) { return wait.to != node; })};
}

std::optional<int64_t> PathGraph::rankOf(OwnerId owner) const {
  const GroupId group = isSlice(owner) ? profile->groupOf(owner) : owner - ownerOfProcess(0);
  return profile->groups[group].rank ? profile->groups[group].rank : profile->rank;
}

absl::Status checkForPath(const Profile& profile) {
  constexpr size_t kMostSlices = 1'000'000'000;  // Each has up to three nodes, which 32 bits number.
  if (!profile.hasTimeline() || profile.slices.size() == 0) {
    return errorWithAdvice(
        profile.isTotals() ? "is a digest, and a path needs slices" : "has no timeline, and so no path",
        "Give a trace.");
  }
  if (std::ranges::all_of(profile.ops,
                          [](const Op& op) { return op.side == Side::Host && op.leaf && op.kind == OpKind::Span; }))
    return errorWithAdvice("has no ops on a thread or a stream, and so no path", "Give a trace.");
  if (profile.slices.size() > kMostSlices)
    return errorWithAdvice("has too many slices for a path", "Capture fewer steps.");
  const bool hasWork = profile.sections.contains(Section::DeviceOps);
  const auto runsSomething = [&](Edge launch) { return profile.opOf(launch.to).activity != Activity::None; };
  if (hasWork && std::ranges::none_of(profile.launches, runsSomething)) {
    return errorWithAdvice("has device work without the calls that launched it, so what waited for what cannot be told",
                           "Record the host's calls too, as ProfilerActivity.CPU with ProfilerActivity.CUDA does. XLA "
                           "records none for TPUs.");
  }
  const auto launches = [](const Op& op) { return callRoleOf(op) == CallRole::KernelLaunch || isGraphLaunch(op); };
  if (!hasWork && std::ranges::any_of(profile.ops, launches)) {
    return errorWithAdvice("has launches without the device's work, so the host's waits would pass for its own work",
                           "Record the device's activity too, as ProfilerActivity.CUDA does.");
  }
  // A replay adds up lengths, which must not overflow.
  if (profile.duration > kMostTicks)
    return errorWithAdvice("spans too long a time for a path", "Look for an event whose time is far from the others'.");
  return absl::OkStatus();
}

absl::StatusOr<PathGraph> pathGraphOf(const Profile& profile) {
  if (absl::Status status = checkForPath(profile); !status.ok()) return status;
  path::Draft draft(profile);
  addStreams(draft);
  addThreads(draft);
  if (draft.graph.nodes.empty())
    return errorWithAdvice("has no ops on a thread or a stream, and so no path", "Record the ops too.");
  addThreadWaits(draft);
  addDeviceWaits(draft);
  addMeetings(draft);
  addSteps(draft);
  calibrate(draft);
  orderNodes(draft);
  if (!draft.collectives.empty()) draft.graph.basis.commOverlapsCompute = sumOf(deviceActivity(profile)).overlapNs > 0;
  return std::move(draft.graph);
}

}  // namespace opscope
