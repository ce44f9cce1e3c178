#include "model/derive/steps/start_order.h"

namespace opscope {

SliceRange startingIn(const SliceColumns& slices, SliceRange row, TimeRange range) {
  const Ticks* starts = slices.start.begin();
  const auto firstFrom = [&](Ticks time) {
    return static_cast<SliceId>(std::lower_bound(starts + row.begin, starts + row.end, time) - starts);
  };
  return {firstFrom(range.begin), firstFrom(range.end)};
}

std::vector<std::vector<SliceRange>> cutInTime(const SliceColumns& slices, std::span<const SliceRange> rows,
                                               size_t count) {
  constexpr size_t kLeastSlices = 10'000;  // Of the longest row. Fewer are not worth a thread.
  const SliceRange longest = rows.empty() ? SliceRange() : std::ranges::max(rows, {}, &SliceRange::size);
  std::vector<std::vector<SliceRange>> stretches(std::min((longest.size() / kLeastSlices) + 1, count));
  TimeRange range;
  for (size_t done = 1; done <= stretches.size(); ++done) {
    range = {range.end, done == stretches.size()
                            ? std::numeric_limits<Ticks>::max()
                            : slices.start[longest.begin + (longest.size() * done / stretches.size())]};
    for (const SliceRange row : rows) stretches[done - 1].push_back(startingIn(slices, row, range));
  }
  return stretches;
}

}  // namespace opscope
