#include "model/analysis/intervals.h"

#include <algorithm>

namespace opscope {

IntervalUnion::IntervalUnion(std::vector<TimeRange> ranges) : ranges_(std::move(ranges)) {
  std::ranges::stable_sort(ranges_, {}, &TimeRange::begin);  // Quicker than sort() on a few sorted runs.
  size_t kept = 0;
  for (const TimeRange range : ranges_) {
    if (range.length() == 0) continue;
    if (kept > 0 && range.begin <= ranges_[kept - 1].end) {
      ranges_[kept - 1].extend(range);
    } else {
      ranges_[kept++] = range;
    }
  }
  ranges_.resize(kept);
}

Ticks IntervalUnion::length() const {
  Ticks sum = 0;
  for (const TimeRange range : ranges_) sum += range.length();
  return sum;
}

Ticks IntervalUnion::overlapWith(const IntervalUnion& other) const {
  Ticks sum = 0;
  auto mine = ranges_.begin();
  auto theirs = other.ranges_.begin();
  while (mine != ranges_.end() && theirs != other.ranges_.end()) {
    sum += mine->clippedTo(*theirs).length();
    ++(mine->end < theirs->end ? mine : theirs);
  }
  return sum;
}

}  // namespace opscope
