#include "model/analysis/intervals.h"

#include <algorithm>
#include <utility>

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

Ticks IntervalUnion::overlapWith(const IntervalUnion& other) const { return intersection(other).length(); }

IntervalUnion IntervalUnion::intersection(const IntervalUnion& other) const {
  IntervalUnion shared;
  auto mine = ranges_.begin();
  auto theirs = other.ranges_.begin();
  while (mine != ranges_.end() && theirs != other.ranges_.end()) {
    if (const TimeRange both = mine->clippedTo(*theirs); both.length() > 0) shared.ranges_.push_back(both);
    ++(mine->end < theirs->end ? mine : theirs);
  }
  return shared;
}

IntervalUnion IntervalUnion::without(const IntervalUnion& other) const {
  IntervalUnion outside;
  Ticks begin = std::numeric_limits<Ticks>::min();
  for (const TimeRange range : other.ranges_) outside.ranges_.push_back({std::exchange(begin, range.end), range.begin});
  outside.ranges_.push_back({begin, std::numeric_limits<Ticks>::max()});
  return intersection(outside);
}

std::span<const TimeRange> IntervalUnion::from(Ticks time) const {
  return {std::ranges::upper_bound(ranges_, time, {}, &TimeRange::end), ranges_.end()};
}

}  // namespace opscope
