#include "views/state/viewport.h"

#include <cmath>

namespace opscope {
namespace {

constexpr Ticks kShortest = 100;  // Below this, whole ticks make zooming and panning jerk.

Ticks scaled(Ticks length, double factor) {
  constexpr auto kLimit = static_cast<double>(kMostTicks);
  return std::llround(std::clamp(static_cast<double>(length) * factor, -kLimit, kLimit));
}

void step(std::vector<TimeRange>& from, std::vector<TimeRange>& to, TimeRange& range) {
  if (from.empty()) return;
  to.push_back(range);
  range = from.back();
  from.pop_back();
}

}  // namespace

Viewport::Viewport(Ticks duration) : whole_{0, std::clamp(duration, kShortest, kMostTicks)}, range_(whole_) {}

void Viewport::show(TimeRange range) {
  const Ticks length = std::clamp(range.length(), kShortest, whole_.end);
  const Ticks begin = std::clamp<Ticks>(range.begin + ((range.length() - length) / 2), 0, whole_.end - length);
  range_ = {begin, begin + length};
}

void Viewport::zoom(double factor, double anchor) {
  const Ticks length = std::clamp(scaled(range_.length(), 1 / factor), kShortest, whole_.end);
  const Ticks begin = range_.begin + scaled(range_.length() - length, anchor);
  show({begin, begin + length});
}

void Viewport::pan(double shareOfWidth) {
  const Ticks shift = scaled(range_.length(), shareOfWidth);
  show({range_.begin + shift, range_.end + shift});
}

void Viewport::jumpTo(TimeRange range) {
  const TimeRange before = range_;
  show(range);
  if (range_ == before) return;
  past_.push_back(before);
  future_.clear();
}

void Viewport::back() { step(past_, future_, range_); }

void Viewport::forward() { step(future_, past_, range_); }

TimeRange Viewport::framing(TimeRange range, double marginShare) {
  const Ticks margin = std::min(scaled(range.length(), marginShare), kMostTicks / 16);
  return {range.begin - margin, range.end + margin};
}

TimeRange Viewport::centredOn(TimeRange target) const {
  const Ticks begin = std::min(target.begin + (target.length() / 2), whole_.end) - (range_.length() / 2);
  return {begin, begin + range_.length()};
}

}  // namespace opscope
