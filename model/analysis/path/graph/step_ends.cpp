#include <algorithm>

#include "model/analysis/path/graph/draft.h"
#include "model/derive/steps/step_finder.h"

namespace opscope::path {
namespace {

// Their times are those of Step::elapsed, so their waits follow its definition.
class StepEnds {
 public:
  explicit StepEnds(Draft& draft) : draft_(draft), graph_(draft.graph), steps_(draft.profile.steps) {}

  void run() {
    graph_.steps = steps_.size();
    graph_.start = draft_.beginLane(steps_[0].elapsed.begin, steps_[0].slice, PathKind::Untraced);
    followMarkers(steps_[0], graph_.start, &TimeRange::begin);
    for (const Step& step : steps_) {
      const NodeId end = draft_.extendLane(step.elapsed.end, step.slice, PathKind::Untraced);
      draft_.shorten(end, 0);
      followMarkers(step, end, &TimeRange::end);
    }
    for (const Stream& stream : draft_.streams) followWork(stream);
  }

 private:
  void followMarkers(const Step& step, NodeId node, Ticks TimeRange::* side) {
    const auto follow = [&](GroupId process, TimeRange range) {
      const Thread* main = draft_.mainThreadOf(process);
      const std::optional<NodeId> last = main == nullptr ? std::nullopt : draft_.lastNodeBy(main->lane, range.*side);
      if (!last) return;
      const Node& doing = graph_.nodes[std::min(*last + 1, main->lane.end - 1)];
      draft_.addWait({*last, node, range.*side - draft_.timeOf(*last), doing.owner, doing.kind});
    };
    follow(draft_.profile.groupOf(step.slice), step.range);
    for (const Step::Peer& peer : step.peers) follow(peer.process, peer.range);
  }

  // The node that waits for a piece of work; it is past the last for work that is no part of the loop.
  NodeId nodeAfter(WorkId work, StepFinder& finder) const {
    const Profile& profile = draft_.profile;
    const SliceId slice = draft_.sliceOf(work);
    const Ticks end = profile.slices.end(slice);
    if (profile.opOf(steps_[0].slice).side == Side::Device) {
      const auto step = std::ranges::lower_bound(steps_, end, {}, [](const Step& one) { return one.elapsed.end; });
      return end <= steps_[0].elapsed.begin ? graph_.start
                                            : graph_.endOfStep(static_cast<size_t>(step - steps_.begin()));
    }
    const NodeId node =
        graph_.start + static_cast<NodeId>(finder.placeOf(requestOf(profile, slice, profile.launchOf(slice))).step + 1);
    return end <= draft_.timeOf(node) ? node : graph_.endOfStep(steps_.size());
  }

  void followWork(const Stream& stream) {
    StepFinder finder(draft_.profile);
    NodeId later = graph_.endOfStep(steps_.size());
    for (WorkId work = stream.end; work-- > stream.begin;) {
      const NodeId node = nodeAfter(work, finder);
      if (node >= later) continue;
      draft_.addWait({endOf(work), node, 0, draft_.sliceOf(work), PathKind::Gap});
      later = node;
    }
  }

  Draft& draft_;
  PathGraph& graph_;
  const std::vector<Step>& steps_;
};

void addWholeProfile(Draft& draft) {
  PathGraph& graph = draft.graph;
  TimeRange whole = TimeRange::none();
  for (const PathGraph::Lane& lane : graph.lanes) whole.extend({draft.timeOf(lane.begin), draft.timeOf(lane.end - 1)});
  const OwnerId owner = graph.nodes[0].owner;
  graph.steps = 1;
  graph.start = draft.beginLane(whole.begin, owner, PathKind::Gap);
  const NodeId end = draft.extendLane(whole.end, owner, PathKind::Gap);
  draft.shorten(end, 0);
  for (const PathGraph::Lane& lane : graph.lanes) draft.addStretch(lane.end - 1, end, 0);
}

}  // namespace

void addSteps(Draft& draft) {
  if (draft.profile.steps.empty()) return addWholeProfile(draft);
  StepEnds(draft).run();
}

}  // namespace opscope::path
