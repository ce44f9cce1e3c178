#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "model/profile/time.h"

namespace opscope {

// The lengths of some calls, in bins that are each 1.5% wider than the last. A percentile is thus right to 0.75%, and
// two sketches add up to that of all their calls.
struct Sketch {
  // Stored digests depend on both. Bin b > 0 holds the lengths up to kGrowth^(b-1) ticks, and bin 0 those of none.
  static constexpr double kGrowth = 1.015;
  static constexpr int32_t kBins = 2940;

  static Sketch of(std::span<const Ticks> lengths);
  // The length that stands for a bin's calls.
  double ticksOf(int32_t bin) const;
  // By nearest rank. It must have calls.
  double percentile(int64_t percent) const;
  Sketch& operator+=(const Sketch& other);

  std::map<int32_t, int64_t> counts;
  int64_t calls = 0;
  Ticks shortest = 0;
  Ticks longest = 0;
  double mean = 0;
  double squaredDeviations = 0;
};

}  // namespace opscope
