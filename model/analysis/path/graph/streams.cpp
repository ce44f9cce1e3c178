#include <algorithm>

#include "model/analysis/path/graph/draft.h"
#include "model/derive/steps/start_order.h"

namespace opscope::path {
namespace {

std::optional<PathKind> kindOfWork(const Op& op) {
  if (op.activity == Activity::Compute) return PathKind::Compute;
  if (op.activity == Activity::Comm) return PathKind::Comm;
  return op.activity == Activity::Copy ? std::optional(PathKind::Copy) : std::nullopt;
}

}  // namespace

// Work that starts before that ahead of it has ended, as an early launch does, counts from that end.
void addStreams(Draft& draft) {
  const Profile& profile = draft.profile;
  for (TrackId id = 0; id < profile.tracks.size(); ++id) {
    const Track& track = profile.tracks[id];
    if (!track.device || !track.sections.contains(Section::DeviceOps)) continue;
    const size_t known = draft.works.size();
    draft.works.resize(track.slices.end);
    std::fill(draft.works.begin() + known, draft.works.end(), kNoWork);

    const NodeId first = draft.nextNode();
    forEachInStartOrder(profile.slices, track.rows, [&](SliceId slice) {
      const std::optional<PathKind> kind = kindOfWork(profile.opOf(slice));
      if (!kind) return;
      const auto [start, end] = profile.slices.range(slice);
      const NodeId node = draft.nextNode() == first ? draft.beginLane(start, slice, PathKind::Gap)
                                                    : draft.extendLane(start, slice, PathKind::Gap);
      draft.extendLane(end, slice, *kind);
      draft.works[slice] = node / 2;
    });
    if (draft.nextNode() == first) continue;
    draft.streams.push_back({id, *track.device, first / 2, draft.nextNode() / 2});
    draft.graph.lanes.push_back({id, first, draft.nextNode()});
  }
}

}  // namespace opscope::path
