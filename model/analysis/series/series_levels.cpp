#include "model/analysis/series/series_levels.h"

#include <algorithm>

namespace opscope {

SeriesLevels::SeriesLevels(const Series& series) {
  for (size_t count = series.samples.size(); levels_.empty() || count > 1; count = levels_.back().size()) {
    std::vector<ValueRange> level((count + kFanOut - 1) / kFanOut);
    for (size_t index = 0; index < count; ++index) {
      const double value = series.samples[index].value;
      level[index / kFanOut].extend(levels_.empty() ? ValueRange{value, value} : levels_.back()[index]);
    }
    levels_.push_back(std::move(level));
  }
}

ValueRange SeriesLevels::extremesOf(const Series& series, size_t begin, size_t end) const {
  ValueRange range;
  for (size_t depth = 0; begin < end; ++depth, begin /= kFanOut, end /= kFanOut) {
    const auto take = [&](size_t index) {
      const double value = series.samples[index].value;
      range.extend(depth == 0 ? ValueRange{value, value} : levels_[depth - 1][index]);
    };
    while (begin < end && begin % kFanOut != 0) take(begin++);
    while (begin < end && end % kFanOut != 0) take(--end);
  }
  return range;
}

std::vector<ValueRange> SeriesLevels::draw(const Series& series, const PixelScale& scale) const {
  const std::vector<Sample>& samples = series.samples;
  std::vector<ValueRange> columns(static_cast<size_t>(scale.pixels));
  auto next = std::ranges::lower_bound(samples, scale.range.begin, {}, &Sample::time);
  for (size_t x = 0; x < columns.size(); ++x) {
    const Ticks end = scale.timeAt(static_cast<double>(x + 1));
    const bool carried = next != samples.begin() && series.semantic != Semantic::Delta &&
                         !hasGap(series, next[-1].time, scale.timeAt(static_cast<double>(x)));
    const size_t held = static_cast<size_t>(next - samples.begin()) - (carried ? 1 : 0);
    // Gallops, since the next pixel is rarely far.
    ptrdiff_t reach = 1;
    while (reach < samples.end() - next && next[reach].time <= end) reach *= 2;
    next = std::ranges::upper_bound(next, next + std::min(reach, samples.end() - next), end, {}, &Sample::time);
    columns[x] = extremesOf(series, held, static_cast<size_t>(next - samples.begin()));
  }
  return columns;
}

bool hasGap(const Series& series, Ticks from, Ticks to) {
  const auto gap = std::ranges::upper_bound(series.gaps, from);
  return gap != series.gaps.end() && *gap <= to;
}

std::span<const Sample> samplesWithin(const Series& series, TimeRange range) {
  const auto first = std::ranges::lower_bound(series.samples, range.begin, {}, &Sample::time);
  return {first, std::ranges::upper_bound(first, series.samples.end(), range.end, {}, &Sample::time)};
}

const Sample* sampleAt(const Series& series, Ticks time) {
  const auto after = std::ranges::upper_bound(series.samples, time, {}, &Sample::time);
  return after == series.samples.begin() || hasGap(series, after[-1].time, time) ? nullptr : &*(after - 1);
}

}  // namespace opscope
