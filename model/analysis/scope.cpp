#include "model/analysis/scope.h"

#include <algorithm>

namespace opscope {

ScopedSlices::ScopedSlices(const Profile& profile, const Scope& scope)
    : columns_(profile.slices),
      includesAggregates_(!scope.range && scope.tracks.empty() && !scope.filter.namesTracks() &&
                          !scope.filter.shortest() && !scope.filter.longest()) {
  for (const TrackId track : tracksIn(profile, scope)) {
    for (const SliceRange row : profile.tracks[track].rows) {
      const SliceRange run = scope.range ? profile.slicesWithin(row, *scope.range) : row;
      if (run.size() > 0) runs_.push_back(run);
    }
  }
  opPasses_.reserve(profile.ops.size());
  for (const Op& op : profile.ops) opPasses_.push_back(scope.filter.empty() || scope.filter.matches(op) ? 1 : 0);
  if (const auto& bound = scope.filter.shortest())
    shortest_ = profile.clock.fromNs(bound->ns) + (bound->inclusive ? 0 : 1);
  if (const auto& bound = scope.filter.longest())
    longest_ = profile.clock.fromNs(bound->ns) - (bound->inclusive ? 0 : 1);
}

std::vector<TrackId> tracksIn(const Profile& profile, const Scope& scope) {
  std::vector<TrackId> tracks;
  for (TrackId id = 0; id < profile.tracks.size(); ++id) {
    const Track& track = profile.tracks[id];
    if ((scope.tracks.empty() || std::ranges::binary_search(scope.tracks, id)) &&
        scope.filter.matchesTrack(profile.groups[track.group].name, track.name)) {
      tracks.push_back(id);
    }
  }
  return tracks;
}

}  // namespace opscope
