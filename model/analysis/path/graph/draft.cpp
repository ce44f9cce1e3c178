#include "model/analysis/path/graph/draft.h"

#include <algorithm>

#include "model/analysis/device/collectives.h"

namespace opscope::path {

Draft::Draft(const Profile& profile)
    : profile(profile),
      microsecond(profile.clock.fromNs(1000)),
      jitter(30 * microsecond),
      roles(profile.ops.size()),
      collectives(collectiveSlices(profile, {})) {
  graph.profile = &profile;
  // Without a device, a sync waits for other threads.
  if (profile.sections.contains(Section::DeviceOps)) std::ranges::transform(profile.ops, roles.begin(), orderRoleOf);
}

NodeId Draft::beginLane(Ticks time, OwnerId owner, PathKind kind) {
  laneStarts.push_back(nextNode());
  graph.nodes.append({time, owner, kind, false});
  return laneStarts.back();
}

NodeId Draft::extendLane(Ticks time, OwnerId owner, PathKind kind) {
  graph.nodes.append({std::max(time, timeOf(nextNode() - 1)), owner, kind, true});
  return nextNode() - 1;
}

std::optional<NodeId> Draft::lastNodeBy(const PathGraph::Lane& lane, Ticks time) const {
  const Node* nodes = graph.nodes.begin();
  const auto past = static_cast<NodeId>(
      std::ranges::upper_bound(nodes + lane.begin, nodes + lane.end, time, {}, &Node::time) - nodes);
  return past == lane.begin ? std::nullopt : std::optional(past - 1);
}

const Thread* Draft::mainThreadOf(GroupId process) const {
  const auto first = std::ranges::lower_bound(threads, process, {}, &Thread::process);
  return first != threads.end() && first->process == process && first->isMain ? &*first : nullptr;
}

uint32_t Draft::streamOf(WorkId work) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(streams, work, {}, &Stream::end) - streams.begin());
}

}  // namespace opscope::path
