#pragma once

#include <span>
#include <vector>

#include "model/profile/time.h"

namespace opscope {

// The time that some ranges cover, as ranges that are in order and apart.
class IntervalUnion {
 public:
  IntervalUnion() = default;
  explicit IntervalUnion(const std::vector<TimeRange>& ranges);

  const std::vector<TimeRange>& ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }
  Ticks length() const { return empty() ? 0 : lengthsUpTo_.back(); }
  Ticks overlapWith(const IntervalUnion& other) const;
  IntervalUnion intersection(const IntervalUnion& other) const;
  IntervalUnion without(const IntervalUnion& other) const;
  IntervalUnion with(const IntervalUnion& other) const;
  Ticks lengthWithin(TimeRange range) const;
  // Those that end after `time`.
  std::span<const TimeRange> from(Ticks time) const;

 private:
  void sumLengths();

  std::vector<TimeRange> ranges_;
  std::vector<Ticks> lengthsUpTo_;  // For each range: its length and those of all before it.
};

}  // namespace opscope
