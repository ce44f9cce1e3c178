#pragma once

#include <limits>
#include <span>
#include <vector>

#include "model/analysis/timeline/row_levels.h"

namespace opscope {

struct ValueRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool valid() const { return low <= high; }
  void extend(ValueRange other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
};

// The extremes of a series' samples in eights, and so on upwards, so that a spike shows at any zoom.
class SeriesLevels {
 public:
  explicit SeriesLevels(const Series& series);

  ValueRange extremes() const { return levels_.back()[0]; }

  // For each pixel, the values that the series takes during it; none in a gap. A value holds until the next sample,
  // unless it is a difference.
  std::vector<ValueRange> draw(const Series& series, const PixelScale& scale) const;

 private:
  ValueRange extremesOf(const Series& series, size_t begin, size_t end) const;

  static constexpr size_t kFanOut = 8;

  std::vector<std::vector<ValueRange>> levels_;  // The finest first.
};

// Whether a sample was missed after `from`, and not after `to`.
bool hasGap(const Series& series, Ticks from, Ticks to);

// The samples from `range`'s start to its end, both included.
std::span<const Sample> samplesWithin(const Series& series, TimeRange range);

// The last sample at or before `time`; null if there is none, or a gap has begun since.
const Sample* sampleAt(const Series& series, Ticks time);

}  // namespace opscope
