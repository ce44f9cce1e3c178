#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "model/base/cancellation.h"
#include "model/profile/profile.h"

namespace opscope {

// Those of a row's slices that start in `range`.
SliceRange startingIn(const SliceColumns& slices, SliceRange row, TimeRange range);

// The rows, cut at the same times into at most `count` stretches of about equal size.
std::vector<std::vector<SliceRange>> cutInTime(const SliceColumns& slices, std::span<const SliceRange> rows,
                                               size_t count);

struct RowCursor {
  static constexpr Ticks kNever = std::numeric_limits<Ticks>::max();

  SliceRange rest;
  Ticks next = kNever;          // The start of the first of those.
  Ticks nextFromHere = kNever;  // The earliest in this row and those below.
  Ticks nextAbove = kNever;
};

// Visits the slices of some rows by their starts; at the same start, the upper row's first. The next slice is nearly
// always in a neighbouring row, so walking up and down the rows is several times as fast as a heap.
template <typename Visit>
void forEachInStartOrder(const SliceColumns& slices, std::span<const SliceRange> rows, Visit visit) {
  constexpr Ticks kNever = RowCursor::kNever;
  const auto nextOf = [&](SliceRange rest) { return rest.size() > 0 ? slices.start[rest.begin] : kNever; };
  std::vector<RowCursor> cursors(rows.size() + 1);
  for (size_t row = rows.size(); row-- > 0;)
    cursors[row] = {rows[row], nextOf(rows[row]), std::min(nextOf(rows[row]), cursors[row + 1].nextFromHere)};
  for (RowCursor* at = cursors.data(); !rows.empty();) {
    const Ticks limit = std::min(at->next, at->nextAbove);
    if (at[1].nextFromHere < limit) {
      (++at)->nextAbove = limit;
    } else if (at->next < at->nextAbove) {
      stopIfCancelled(at->rest.begin);
      visit(at->rest.begin++);
      at->next = nextOf(at->rest);
    } else {
      at->nextFromHere = std::min(at->next, at[1].nextFromHere);
      if (at == cursors.data()) return;
      --at;
    }
  }
}

}  // namespace opscope
