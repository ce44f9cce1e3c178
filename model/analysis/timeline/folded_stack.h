#pragma once

#include <vector>

#include "model/analysis/timeline/row_levels.h"
#include "model/profile/profile.h"

namespace opscope {

bool hasLibraryFrames(const Profile& profile, TrackId track);

// A thread's rows with each run of library frames folded into its outermost. It changes only what is drawn.
struct FoldedStack {
  static constexpr uint32_t kFoldedAway = 1U << 31;

  FoldedStack(const Profile& profile, TrackId track);

  // Of one of the track's slices; for one that is folded away, that of the frame which stands for it.
  size_t rowOf(SliceId slice) const { return rowsBySlice[slice - first] & ~kFoldedAway; }
  bool showsIn(SliceId slice, size_t row) const { return rowsBySlice[slice - first] == row; }

  Profile drawn;             // Only the starts, lengths and ops of the slices that are left, row after row.
  std::vector<SliceId> ids;  // What each of those is in the profile.
  std::vector<SliceRange> rows;
  std::vector<RowLevels> levels;
  SliceId first;
  std::vector<uint32_t> rowsBySlice;
};

}  // namespace opscope
