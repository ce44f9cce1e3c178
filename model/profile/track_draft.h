#pragma once

#include <cstdint>

#include "model/profile/profile.h"

namespace opscope {

struct SliceDraft {
  static constexpr Ticks kDropped = -1;  // As a length: leaves the slice out, and the others' indices as they are.

  Ticks start;
  Ticks length;
  OpId op;
  ShapeId shape = 0;
};

// One end of a flow, given by time and not by slice.
struct FlowPoint {
  Ticks time;
  uint64_t key;
  Link::Role role;
  bool bindsToNext;  // To the next slice that starts, not to the one around `time`.
};

// A track as an importer fills it: slices in any order, with times from any origin. The rows of its side tables name
// them by their index in `slices`.
struct TrackDraft : SideTables {
  Track track;
  TrackId number = 0;     // Among the builder's.
  int64_t sortIndex = 0;  // Within the group; ties go by name.
  Column<SliceDraft> slices;
  Column<uint64_t> locators;  // Of the first so many slices. Only an inspectable profile pays for them.
  Column<Link> links;         // Their `slice` is an index into `slices`.
  Column<FlowPoint> flowPoints;

  SliceId lastSlice() const { return static_cast<SliceId>(slices.size() - 1); }
  void locateLastSlice(uint64_t locator) {
    while (locators.size() < lastSlice()) locators.append(kNoLocator);
    locators.append(locator);
  }
  void tileLastSlice(Tile tile) {
    tile.slice = lastSlice();
    tiles.append(tile);
  }
  void linkLastSlice(uint64_t key, Link::Role role) { links.append({key, lastSlice(), role}); }
};

}  // namespace opscope
