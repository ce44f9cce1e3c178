#include "model/profile/intervals.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "model/base/cancellation.h"
#include "model/base/memory.h"

namespace opscope {
namespace {

using Ranges = std::vector<TimeRange>;

Ranges unionOf(std::span<const TimeRange> one, std::span<const TimeRange> other) {
  if (one.size() + other.size() > 4096) stopIfCancelled();
  Ranges both;
  reserveLarge(both, one.size() + other.size());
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
Ranges unionOf(std::span<const TimeRange> ranges, std::span<const size_t> runStarts) {
  const auto run = [&](size_t index) {
    return index + 1 < runStarts.size() ? ranges.subspan(runStarts[index], runStarts[index + 1] - runStarts[index])
                                        : std::span<const TimeRange>();
  };
  if (runStarts.size() <= 3) return unionOf(run(0), run(1));
  const size_t middle = runStarts.size() / 2;
  return unionOf(unionOf(ranges, runStarts.first(middle + 1)), unionOf(ranges, runStarts.subspan(middle)));
}

template <typename Visit>
void forEachOverlap(std::span<const TimeRange> one, std::span<const TimeRange> other, Visit visit) {
  if (one.size() > other.size()) std::swap(one, other);
  IntervalSweep sweep(other);
  for (const TimeRange mine : one) {
    for (const TimeRange theirs : sweep.from(mine.begin)) {
      if (theirs.begin >= mine.end) break;
      visit(mine.clippedTo(theirs));
    }
  }
}

}  // namespace

struct IntervalUnion::Data {
  explicit Data(Ranges own) : ranges(std::move(own)) {}

  Ranges ranges;
  mutable std::once_flag summed;
  mutable std::vector<Ticks> lengthsUpTo;  // For each range: its length and those of all before it. Made when needed.
};

IntervalUnion::IntervalUnion(Ranges ranges) {
  std::vector<size_t> runStarts = {0};
  bool disjoint = ranges.empty() || ranges[0].length() > 0;
  for (size_t index = 1; index < ranges.size(); ++index) {
    if (ranges[index].begin < ranges[index - 1].begin) runStarts.push_back(index);
    disjoint = disjoint && ranges[index].begin > ranges[index - 1].end && ranges[index].length() > 0;
  }
  runStarts.push_back(ranges.size());
  *this = ofDisjoint(disjoint ? std::move(ranges) : unionOf(ranges, runStarts));
}

IntervalUnion IntervalUnion::ofDisjoint(Ranges ranges) {
  IntervalUnion result;
  for (const TimeRange range : ranges) result.length_ += range.length();
  if (!ranges.empty()) result.data_ = std::make_shared<const Data>(std::move(ranges));
  return result;
}

const Ranges& IntervalUnion::ranges() const {
  static const Ranges kNone;
  return data_ ? data_->ranges : kNone;
}

Ticks IntervalUnion::lengthWithin(TimeRange range) const {
  if (empty() || !range.valid()) return 0;
  const Ranges& all = data_->ranges;
  std::call_once(data_->summed, [&] {
    reserveLarge(data_->lengthsUpTo, all.size());
    Ticks sum = 0;
    for (const TimeRange one : all) data_->lengthsUpTo.push_back(sum += one.length());
  });
  const auto lengthBefore = [&](Ticks time) {
    const auto started = static_cast<size_t>(std::ranges::lower_bound(all, time, {}, &TimeRange::begin) - all.begin());
    return started == 0 ? 0 : data_->lengthsUpTo[started - 1] - std::max<Ticks>(all[started - 1].end - time, 0);
  };
  return lengthBefore(range.end) - lengthBefore(range.begin);
}

IntervalUnion IntervalUnion::with(const IntervalUnion& other) const {
  if (empty() || other.empty()) return empty() ? other : *this;
  return ofDisjoint(unionOf(ranges(), other.ranges()));
}

Ticks IntervalUnion::overlapWith(const IntervalUnion& other) const {
  Ticks length = 0;
  forEachOverlap(ranges(), other.ranges(), [&](TimeRange both) { length += both.length(); });
  return length;
}

IntervalUnion IntervalUnion::intersection(const IntervalUnion& other) const {
  Ranges shared;
  forEachOverlap(ranges(), other.ranges(), [&](TimeRange both) { shared.push_back(both); });
  return ofDisjoint(std::move(shared));
}

IntervalUnion IntervalUnion::without(const IntervalUnion& other) const {
  if (other.empty()) return *this;
  Ranges left;
  for (const TimeRange range : ranges()) other.forEachGap(range, [&](TimeRange gap) { left.push_back(gap); });
  return ofDisjoint(std::move(left));
}

std::span<const TimeRange> IntervalUnion::from(Ticks time) const {
  return {std::ranges::upper_bound(ranges(), time, {}, &TimeRange::end), ranges().end()};
}

}  // namespace opscope
