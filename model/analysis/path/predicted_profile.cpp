#include "model/analysis/path/predicted_profile.h"

#include <algorithm>

#include "model/analysis/path/what_if.h"
#include "model/base/cancellation.h"
#include "model/profile/joined_profile.h"

namespace opscope {
namespace {

// From measured to predicted times, along the nodes of one lane. It never runs backwards, so rows stay in order.
class Warp {
 public:
  Warp(const PathGraph& graph, const Column<Ticks>& times, NodeId begin, NodeId end)
      : nodes_(graph.nodes.begin() + begin, end - begin), times_(times.begin() + begin, end - begin) {}

  // Nodes of one time may move apart. Then a start goes with the last of them, and an end with the first.
  TimeRange of(TimeRange range) const {
    const Ticks end = between(std::ranges::lower_bound(nodes_, range.end, {}, &PathGraph::Node::time), range.end);
    if (range.length() == 0) return {end, end};
    return {between(std::ranges::upper_bound(nodes_, range.begin, {}, &PathGraph::Node::time), range.begin), end};
  }

 private:
  Ticks between(std::span<const PathGraph::Node>::iterator later, Ticks time) const {
    const auto next = static_cast<size_t>(later - nodes_.begin());
    if (next == 0) return std::max<Ticks>(times_[0] - (nodes_[0].time - time), 0);
    const Ticks since = time - nodes_[next - 1].time;
    if (next == nodes_.size()) return std::clamp<Ticks>(times_.back() + since, 0, kMostTicks);
    const double share = static_cast<double>(since) / static_cast<double>(nodes_[next].time - nodes_[next - 1].time);
    return std::max<Ticks>(
        times_[next - 1] + std::llround(share * static_cast<double>(times_[next] - times_[next - 1])), 0);
  }

  std::span<const PathGraph::Node> nodes_;
  std::span<const Ticks> times_;
};

void moveSlices(Profile& profile, SliceRange range, const Warp& warp) {
  SliceColumns& slices = profile.slices;
  for (SliceId slice = range.begin; slice < range.end; ++slice) {
    stopIfCancelled(slice);
    const TimeRange moved = warp.of(slices.range(slice));
    slices.start[slice] = moved.begin;
    slices.self[slice] = slices.length[slice] = moved.length();
    profile.duration = std::max(profile.duration, moved.end);
  }
  for (SliceId slice = range.begin; slice < range.end; ++slice) {
    if (const SliceId parent = slices.parent[slice]; parent != kNoSlice)
      slices.self[parent] = std::max<Ticks>(slices.self[parent] - slices.length[slice], 0);
  }
}

}  // namespace

absl::StatusOr<Profile> predictedProfile(const std::shared_ptr<const Profile>& profile, const PathGraph& graph,
                                         std::span<const Change> changes) {
  Speeds speeds(graph);
  for (const Change& change : changes) {
    if (const absl::StatusOr<Match> match = speeds.apply(change); !match.ok()) return match.status();
  }
  const Column<Ticks> times = replay(graph, speeds);
  ProfileJoiner copier;
  if (absl::Status status = copier.add(*profile, {}); !status.ok()) return status;
  Profile copy = std::move(copier).finish();
  copy.file = profile->file;
  copy.duration = 0;
  // No replay tells what was sampled.
  copy.series.clear();
  copy.heaps.clear();
  copy.blindSpots = {};

  std::vector<Warp> warps(profile->tracks.size(), Warp(graph, times, graph.start, graph.endOfStep(graph.steps)));
  for (const PathGraph::Lane& lane : graph.lanes) warps[lane.track] = Warp(graph, times, lane.begin, lane.end);
  for (TrackId track = 0; track < warps.size(); ++track) moveSlices(copy, copy.tracks[track].slices, warps[track]);
  for (size_t index = 0; index < copy.steps.size(); ++index) {
    Step& step = copy.steps[index];
    step.range = warps[profile->trackOf(step.slice)].of(step.range);
    step.elapsed = {times[graph.endOfStep(index) - 1], times[graph.endOfStep(index)]};
    step.peers.clear();
  }
  return copy;
}

}  // namespace opscope
