#include "model/analysis/path/critical_path.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "model/analysis/steps/steps.h"
#include "model/base/cancellation.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// Calls `visit(range, owner, kind)` for the parts of the path, the last first. They leave no hole. One walk serves all
// steps: from each step's own end, it would count work that the next step hides.
template <typename Visit>
void walkBack(const PathGraph& graph, Visit visit) {
  const Ticks begin = graph.nodes[graph.start].time;
  NodeId at = graph.endOfStep(graph.steps - 1);
  Ticks until = graph.nodes[at].time;
  const auto reach = [&](Ticks time, OwnerId owner, PathKind kind) {
    time = std::max(time, begin);
    if (time < until) visit(TimeRange{time, std::exchange(until, time)}, owner, kind);
  };
  while (until > begin) {
    stopIfCancelled(at);
    const PathGraph::Node& node = graph.nodes[at];
    if (node.followsPrevious) {
      reach(graph.nodes[--at].time, node.owner, node.kind);
      continue;
    }
    const std::span<const PathGraph::Wait> waits = graph.waitsOf(at);
    if (waits.empty()) return reach(begin, node.owner, PathKind::Unexplained);
    at = waits[0].from;
    reach(graph.nodes[at].time + waits[0].length, node.owner, PathKind::Unexplained);
    reach(graph.nodes[at].time, waits[0].owner, waits[0].kind);
  }
}

bool namesItsOwner(const PathGraph& graph, OwnerId owner, PathKind kind) {
  return graph.isSlice(owner) && kind != PathKind::Gap && kind != PathKind::Launch && kind != PathKind::Untraced &&
         graph.profile->opOf(owner).kind != OpKind::Step;
}

// Sums parts of the path by op, kind and rank.
class PathSums {
 public:
  explicit PathSums(const PathGraph& graph) : graph_(graph), profile_(*graph.profile) {}

  void add(OwnerId owner, PathKind kind, Ticks length) {
    const OpId op = namesItsOwner(graph_, owner, kind) ? profile_.identityOf(profile_.slices.op[owner]) : kNoOp;
    sums_[{op, kind, graph_.rankOf(owner).value_or(kNoRank)}] += length;
  }

  void add(const PathSums& other) {
    for (const auto& [key, length] : other.sums_) sums_[key] += length;
  }

  // Also starts anew.
  void moveTo(StepPath& step, int64_t steps, size_t mostOps) {
    std::vector<std::pair<Key, Ticks>> sums(sums_.begin(), sums_.end());
    sums_.clear();
    std::ranges::sort(sums, {}, [](const auto& sum) { return std::pair(-sum.second, sum.first); });
    for (const auto& [key, length] : sums) {
      const auto [op, kind, rank] = key;
      const double ns = profile_.clock.toNs(length) / static_cast<double>(steps);
      step.kinds[kind] += ns;
      if (step.ops.size() < mostOps)
        step.ops.push_back({op == kNoOp ? std::nullopt : std::optional(op), kind,
                            rank == kNoRank ? std::nullopt : std::optional(rank), ns});
    }
  }

 private:
  using Key = std::tuple<OpId, PathKind, int64_t>;
  static constexpr OpId kNoOp = UINT32_MAX;
  static constexpr int64_t kNoRank = INT64_MIN;

  const PathGraph& graph_;
  const Profile& profile_;
  absl::flat_hash_map<Key, Ticks> sums_;
};

std::vector<StepPath> emptyStepsOf(const PathGraph& graph) {
  const Profile& profile = *graph.profile;
  if (profile.steps.empty())
    return {{"Whole profile", graph.rangeOfStep(0), profile.clock.toNs(graph.rangeOfStep(0).length()), true}};
  const std::vector<StepTimes::Kind> kinds = stepKindsOf(profile.steps);
  std::vector<StepPath> steps;
  for (const Step& step : profile.steps) {
    Ticks marker = step.range.length();
    for (const Step::Peer& peer : step.peers) marker = std::max(marker, peer.range.length());
    const size_t index = steps.size();
    steps.push_back({step.name, graph.rangeOfStep(index), profile.clock.toNs(marker),
                     (index > 0 || kinds.size() < 3) && kinds[index] != StepTimes::Kind::Stub});
  }
  return steps;
}

}  // namespace

CriticalPath criticalPathOf(const PathGraph& graph, size_t mostOps) {
  CriticalPath path{.steps = emptyStepsOf(graph)};
  path.countedSteps = std::ranges::count(path.steps, true, &StepPath::counted);
  PathSums ofStep(graph);
  PathSums ofCounted(graph);
  StepPath* step = &path.steps.back();
  const auto finishStep = [&] {
    if (step->counted) ofCounted.add(ofStep);
    ofStep.moveTo(*step, 1, mostOps);
  };
  walkBack(graph, [&](TimeRange part, OwnerId owner, PathKind kind) {
    for (; part.begin < step->range.begin; --step) {
      if (const Ticks length = part.clippedTo(step->range).length(); length > 0) ofStep.add(owner, kind, length);
      finishStep();
    }
    ofStep.add(owner, kind, part.clippedTo(step->range).length());
  });
  finishStep();
  path.mean.range = {path.steps.front().range.begin, path.steps.back().range.end};
  ofCounted.moveTo(path.mean, path.countedSteps, SIZE_MAX);
  return path;
}

SideTable<PathTime> pathTimesOf(const PathGraph& graph) {
  std::vector<Ticks> times(graph.profile->slices.size());
  walkBack(graph, [&](TimeRange part, OwnerId owner, PathKind kind) {
    if (kind != PathKind::Unexplained && namesItsOwner(graph, owner, kind)) times[owner] += part.length();
  });
  SideTable<PathTime> table;
  for (SliceId slice = 0; slice < times.size(); ++slice) {
    if (times[slice] > 0) table.append({slice, times[slice]});
  }
  return table;
}

std::string nameOf(const Profile& profile, const OpOnPath& op) {
  return op.op ? profile.ops[*op.op].name : '(' + lowered(titleOf(op.kind)) + ')';
}

}  // namespace opscope
