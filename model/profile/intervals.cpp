#include "model/profile/intervals.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "model/base/cancellation.h"
#include "model/base/platform/memory.h"

namespace opscope {
namespace {

using Ranges = std::vector<TimeRange>;

using Run = std::span<const TimeRange>;

// Ranges mostly come as a few runs that are in order, one for each row. None of `runs` is empty.
Ranges unionOf(std::vector<Run> runs) {
  const auto startsLater = [](Run one, Run other) { return one[0].begin > other[0].begin; };
  size_t count = 0;
  for (const Run run : runs) count += run.size();
  Ranges all;
  reserveLarge(all, count);
  std::ranges::make_heap(runs, startsLater);
  while (!runs.empty()) {
    std::ranges::pop_heap(runs, startsLater);
    Run& run = runs.back();
    // Whatever starts before the next run does, or within what is covered, can be taken at once.
    Ticks reach = runs.size() > 1 ? runs[0][0].begin : std::numeric_limits<Ticks>::max();
    for (; !run.empty() && run[0].begin <= reach; run = run.subspan(1)) {
      stopIfCancelled(count--);
      if (!all.empty() && run[0].begin <= all.back().end) {
        all.back().end = std::max(all.back().end, run[0].end);
      } else if (run[0].length() > 0) {
        all.push_back(run[0]);
      }
      if (!all.empty()) reach = std::max(reach, all.back().end);
    }
    if (run.empty()) {
      runs.pop_back();
    } else {
      std::ranges::push_heap(runs, startsLater);
    }
  }
  return all;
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
  std::vector<Run> runs;
  bool disjoint = true;
  for (size_t index = 0; index < ranges.size(); ++index) {
    if (index == 0 || ranges[index].begin < ranges[index - 1].begin) runs.emplace_back(&ranges[index], 0);
    runs.back() = {runs.back().data(), runs.back().size() + 1};
    disjoint = disjoint && (index == 0 || ranges[index].begin > ranges[index - 1].end) && ranges[index].length() > 0;
  }
  *this = ofDisjoint(disjoint ? std::move(ranges) : unionOf(std::move(runs)));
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
  return ofDisjoint(unionOf({ranges(), other.ranges()}));
}

Ticks IntervalUnion::overlapWith(const IntervalUnion& other) const {
  Ticks length = 0;
  forEachOverlap(ranges(), other.ranges(), [&](TimeRange both) { length += both.length(); });
  return length;
}

IntervalUnion IntervalUnion::intersection(const IntervalUnion& other) const {
  Ranges shared;
  shared.reserve(empty() || other.empty() ? 0 : std::min(ranges().size(), other.ranges().size()));
  forEachOverlap(ranges(), other.ranges(), [&](TimeRange both) { shared.push_back(both); });
  return ofDisjoint(std::move(shared));
}

IntervalUnion IntervalUnion::without(const IntervalUnion& other) const {
  if (other.empty()) return *this;
  if (empty()) return {};
  Ranges left;
  left.reserve(ranges().size() + other.from(ranges()[0].begin).size() - other.from(ranges().back().end).size() + 1);
  IntervalSweep sweep(other.ranges());
  for (TimeRange rest : ranges()) {
    for (const TimeRange theirs : sweep.from(rest.begin)) {
      if (theirs.begin >= rest.end) break;
      if (theirs.begin > rest.begin) left.push_back({rest.begin, theirs.begin});
      rest.begin = theirs.end;
    }
    if (rest.length() > 0) left.push_back(rest);
  }
  return ofDisjoint(std::move(left));
}

std::span<const TimeRange> IntervalUnion::from(Ticks time) const {
  return {std::ranges::upper_bound(ranges(), time, {}, &TimeRange::end), ranges().end()};
}

}  // namespace opscope
