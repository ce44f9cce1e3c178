#pragma once

#include <span>
#include <vector>

#include "model/profile/track_draft.h"

namespace opscope {

// The part of an Op that layout needs for every slice, small enough to stay in the cache.
struct OpLayout {
  uint8_t family;
  Section section;
  bool leaf;
  bool step;
  bool frame;
  bool range;  // Of an annotation or a step, which may begin inside frames that it outlasts.
};

struct LaidOutTrack {
  std::vector<SliceId> steps;
  SideTables tables;
};

// Nests the draft's slices, gives each a row, and writes them to the part of `columns` that `draft.track.slices` names,
// with `origin` as time 0. Completes `draft.track` and frees the rest of the draft.
//
// Slices are ordered by start, then longer first, then as given. A slice's parent is the last earlier slice of its
// family that wholly contains it. Slices that overlap without nesting keep their length and get different rows.
LaidOutTrack layOutTrack(TrackDraft& draft, std::span<const OpLayout> ops, Ticks origin, SliceColumns& columns);

}  // namespace opscope
