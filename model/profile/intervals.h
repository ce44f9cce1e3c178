#pragma once

#include <memory>
#include <span>
#include <vector>

#include "model/profile/time.h"

namespace opscope {

// The time that some ranges cover, as ranges that are in order and apart. Copies share them.
class IntervalUnion {
 public:
  IntervalUnion() = default;
  explicit IntervalUnion(std::vector<TimeRange> ranges);

  const std::vector<TimeRange>& ranges() const;
  bool empty() const { return length_ == 0; }
  Ticks length() const { return length_; }
  Ticks overlapWith(const IntervalUnion& other) const;
  IntervalUnion intersection(const IntervalUnion& other) const;
  IntervalUnion without(const IntervalUnion& other) const;
  IntervalUnion with(const IntervalUnion& other) const;
  Ticks lengthWithin(TimeRange range) const;
  // Those that end after `time`.
  std::span<const TimeRange> from(Ticks time) const;

  // Calls `visit` with each part of `whole` that is not covered.
  template <typename Visit>
  void forEachGap(TimeRange whole, Visit visit) const {
    for (const TimeRange range : from(whole.begin)) {
      if (range.begin >= whole.end) break;
      if (range.begin > whole.begin) visit(TimeRange{whole.begin, range.begin});
      whole.begin = range.end;
    }
    if (whole.length() > 0) visit(whole);
  }

 private:
  static IntervalUnion ofDisjoint(std::vector<TimeRange> ranges);

  struct Data;

  std::shared_ptr<const Data> data_;
  Ticks length_ = 0;
};

// IntervalUnion::from() for times that never fall, such as the starts along a row, without a search for each.
class IntervalSweep {
 public:
  explicit IntervalSweep(std::span<const TimeRange> ranges) : rest_(ranges) {}

  std::span<const TimeRange> from(Ticks time) {
    size_t reach = 1;
    while (reach < rest_.size() && rest_[reach - 1].end <= time) reach *= 4;
    const auto first = std::ranges::upper_bound(rest_.first(std::min(reach, rest_.size())), time, {}, &TimeRange::end);
    return rest_ = {first, rest_.end()};
  }
  Ticks lengthWithin(TimeRange range) {
    Ticks length = 0;
    for (const TimeRange one : from(range.begin)) {
      if (one.begin >= range.end) break;
      length += one.clippedTo(range).length();
    }
    return length;
  }

 private:
  std::span<const TimeRange> rest_;
};

}  // namespace opscope
