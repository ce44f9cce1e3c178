#include "model/profile/intervals.h"

#include <algorithm>
#include <utility>

namespace opscope {

namespace {

std::vector<TimeRange> unionOf(std::span<const TimeRange> one, std::span<const TimeRange> other) {
  std::vector<TimeRange> both;
  both.reserve(one.size() + other.size());
  while (!one.empty() || !other.empty()) {
    if (one.empty() || (!other.empty() && other[0].begin < one[0].begin)) std::swap(one, other);
    const TimeRange range = one[0];
    one = one.subspan(1);
    if (!both.empty() && range.begin <= both.back().end) {
      both.back().end = std::max(both.back().end, range.end);
    } else if (range.length() > 0) {
      both.push_back(range);
    }
  }
  return both;
}

// Ranges mostly come as a few runs that are in order, one for each row, and unions shrink as they are merged.
std::vector<TimeRange> unionOf(std::span<const TimeRange> ranges, std::span<const size_t> runStarts) {
  if (runStarts.size() <= 2)
    return unionOf(ranges.subspan(runStarts[0], runStarts.back() - runStarts[0]), std::span<const TimeRange>());
  const size_t middle = runStarts.size() / 2;
  return unionOf(unionOf(ranges, runStarts.first(middle + 1)), unionOf(ranges, runStarts.subspan(middle)));
}

}  // namespace

IntervalUnion::IntervalUnion(const std::vector<TimeRange>& ranges) {
  std::vector<size_t> runStarts = {0};
  for (size_t index = 1; index < ranges.size(); ++index) {
    if (ranges[index].begin < ranges[index - 1].begin) runStarts.push_back(index);
  }
  runStarts.push_back(ranges.size());
  ranges_ = unionOf(ranges, runStarts);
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
  if (other.empty()) return *this;
  IntervalUnion both;
  both.ranges_ = unionOf(ranges_, other.ranges_);
  both.sumLengths();
  return both;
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
