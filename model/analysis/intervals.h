#pragma once

#include <span>
#include <vector>

#include "model/profile/time.h"

namespace opscope {

// The time that some ranges cover, as ranges that are in order and apart.
class IntervalUnion {
 public:
  IntervalUnion() = default;
  explicit IntervalUnion(std::vector<TimeRange> ranges);

  const std::vector<TimeRange>& ranges() const { return ranges_; }
  Ticks length() const;
  Ticks overlapWith(const IntervalUnion& other) const;
  IntervalUnion intersection(const IntervalUnion& other) const;
  IntervalUnion without(const IntervalUnion& other) const;
  // Those that end after `time`.
  std::span<const TimeRange> from(Ticks time) const;

 private:
  std::vector<TimeRange> ranges_;
};

}  // namespace opscope
