#pragma once

#include <vector>

#include "model/profile/time.h"

namespace opscope {

// The range of time on screen. It never leaves the profile, and remembers where it jumped from.
class Viewport {
 public:
  explicit Viewport(Ticks duration);

  TimeRange range() const { return range_; }
  TimeRange whole() const { return whole_; }

  void show(TimeRange range);
  // `anchor` is the place that stays put, from 0 at the left to 1 at the right. A factor above 1 zooms in.
  void zoom(double factor, double anchor);
  void pan(double shareOfWidth);

  // Like show(), but to be undone with back().
  void jumpTo(TimeRange range);
  void back();
  void forward();

  // `range` with some room on both sides.
  static TimeRange framing(TimeRange range, double marginShare);
  TimeRange centredOn(TimeRange target) const;

 private:
  TimeRange whole_;
  TimeRange range_;
  std::vector<TimeRange> past_;
  std::vector<TimeRange> future_;
};

}  // namespace opscope
