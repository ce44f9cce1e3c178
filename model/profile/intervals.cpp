#include "model/profile/intervals.h"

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
  ranges_.shrink_to_fit();
  sumLengths();
}

void IntervalUnion::sumLengths() {
  lengthsUpTo_.reserve(ranges_.size());
  Ticks sum = 0;
  for (const TimeRange range : ranges_) lengthsUpTo_.push_back(sum += range.length());
}

Ticks IntervalUnion::lengthWithin(TimeRange range) const {
  const auto lengthBefore = [&](Ticks time) {
    const auto started =
        static_cast<size_t>(std::ranges::lower_bound(ranges_, time, {}, &TimeRange::begin) - ranges_.begin());
    return started == 0 ? 0 : lengthsUpTo_[started - 1] - std::max<Ticks>(ranges_[started - 1].end - time, 0);
  };
  return range.valid() ? lengthBefore(range.end) - lengthBefore(range.begin) : 0;
}

IntervalUnion IntervalUnion::with(const IntervalUnion& other) const {
  std::vector<TimeRange> both = ranges_;
  both.insert(both.end(), other.ranges_.begin(), other.ranges_.end());
  return IntervalUnion(std::move(both));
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
  shared.sumLengths();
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
