#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/analysis/ops/op_statistics.h"

namespace opscope {

// How long some calls took. Bins are of equal width, on a log scale where lengths span more than a factor of 20.
struct Histogram {
  Spread spread;
  int64_t calls = 0;
  bool logarithmic = false;
  double lowNs = 0;
  double highNs = 0;
  std::vector<int64_t> counts;

  // Between a length and its place along the axis, from 0 to 1.
  double positionOf(double ns) const;
  double nsAt(double position) const;
  size_t binOf(double ns) const;
};

// Has no bins if there are no calls.
Histogram histogramOf(const Profile& profile, std::span<const SliceId> calls);

struct SketchOnClock {
  const Sketch* sketch = nullptr;
  double nsPerTick = 1;
};

// One for each sketch, all with the same bins. Of their spreads, only the percentiles and the ends are filled in.
std::vector<Histogram> histogramsOf(std::span<const SketchOnClock> sketches);

// Those of `calls` that fall into the bins from `first` to `last`.
std::vector<SliceId> callsInBins(const Profile& profile, std::span<const SliceId> calls, const Histogram& histogram,
                                 size_t first, size_t last);

}  // namespace opscope
