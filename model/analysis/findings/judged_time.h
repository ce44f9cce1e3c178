#pragma once

#include "model/analysis/summary/summary.h"

namespace opscope {

// The part of a scope that findings about devices rest on: not the warm-up, not what ran before the first step, and no
// blind spot.
class JudgedTime {
 public:
  JudgedTime(const Profile& profile, const Scope& scope, const Summary& summary);

  // Of the devices that do more than copy. Empty where most of their time is blind, or the file holds no compute at
  // all.
  const std::vector<DutySpan>& duties() const { return duties_; }
  IntervalUnion timesOf(const DutySpan& duty) const { return IntervalUnion({duty.span}).without(profile_.blindSpots); }
  TimeRange range() const { return range_; }
  bool leavesOutWarmUp() const { return leavesOutWarmUp_; }
  // For a title, after "of the time": what is left out of that.
  std::string qualifier() const;

  // The mean of what `times` has of each steady step; nothing without such steps.
  std::optional<double> nsPerStep(const IntervalUnion& times) const;
  // The same for a cost that is spread evenly over `times`.
  std::optional<double> sharePerStep(const IntervalUnion& times, double costNs) const;

 private:
  const Profile& profile_;
  TimeRange range_;
  bool leavesOutWarmUp_ = false;
  bool leavesOutMuch_ = false;  // As blind.
  std::vector<DutySpan> duties_;
  IntervalUnion steady_;
  double steadyCount_ = 0;  // One that is partly out of range counts in part, and one that is mostly blind not at all.
};

}  // namespace opscope
