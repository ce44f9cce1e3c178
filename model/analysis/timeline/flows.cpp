#include "model/analysis/timeline/flows.h"

#include <algorithm>

#include "model/derive/owners.h"

namespace opscope {
namespace {

void addLaunchesInside(const Profile& profile, SliceId outer, std::vector<Edge>& edges) {
  Owners inside(profile, [&](SliceId slice, SliceId owner) { return slice == outer ? slice : owner; });
  // One tick more on each side takes in the calls that have no length.
  const TimeRange range{profile.slices.start[outer] - 1, profile.slices.end(outer) + 1};
  for (const SliceRange row : profile.tracks[profile.trackOf(outer)].rows) {
    for (const Edge launch : profile.launches.outOf(profile.slicesWithin(row, range))) {
      if (inside.of(launch.from) == outer) edges.push_back(launch);
    }
  }
}

}  // namespace

std::vector<Edge> flowsOf(const Profile& profile, SliceId slice) {
  std::vector<Edge> edges;
  for (const Edges* kind : {&profile.launches, &profile.flows}) {
    std::ranges::copy(kind->into(slice), std::back_inserter(edges));
    std::ranges::copy(kind->outOf(slice), std::back_inserter(edges));
  }
  if (profile.opOf(slice).kind == OpKind::Operator) addLaunchesInside(profile, slice, edges);
  std::ranges::sort(edges, {}, [&](Edge edge) { return std::pair(profile.slices.start[edge.to], edge); });
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace opscope
