#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "model/base/enum_names.h"

namespace opscope {

// A time or a length on a profile's Clock. In a finished Profile, times count from its first event.
using Ticks = int64_t;

// Importers refuse times and lengths beyond this, so that sums and differences of two always fit.
inline constexpr Ticks kMostTicks = (Ticks{1} << 61) + (Ticks{1} << 59);

struct TimeRange {
  Ticks begin = 0;
  Ticks end = 0;

  // Contains nothing, and becomes the first range that it is extended by.
  static constexpr TimeRange none() { return {std::numeric_limits<Ticks>::max(), std::numeric_limits<Ticks>::min()}; }

  bool valid() const { return begin <= end; }
  Ticks length() const { return valid() ? end - begin : 0; }
  TimeRange clippedTo(TimeRange other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
  // Whether some of it is in `other`. Only touching does not count, unless it has no length.
  bool liesIn(TimeRange other) const { return clippedTo(other).length() > 0 || clippedTo(other) == *this; }
  void extend(TimeRange other) { *this = {std::min(begin, other.begin), std::max(end, other.end)}; }
  bool operator==(const TimeRange&) const = default;
};

// Each format keeps its own resolution: picoseconds would overflow on epoch times, and nanoseconds would round TPU ops.
struct Clock {
  enum class Kind : uint8_t {
    Time,
    Samples,  // Lengths are estimates: kNsPerSample for each sample of a sampling profiler.
    Dumps,    // The profile has no time axis: its series run over its dumps, kTicksPerDump apart.
  };
  static constexpr double kNsPerSample = 1e6;
  static constexpr Ticks kTicksPerDump = 100;

  int64_t ticksPerNs = 1;
  std::optional<int64_t> epochNs;  // Unix time of tick 0, where the file tells.
  Kind kind = Kind::Time;

  // A length in the terms in which it was measured: "412 µs", or "336 samples".
  std::string format(double ns) const;

  double toNs(Ticks ticks) const { return static_cast<double>(ticks) / static_cast<double>(ticksPerNs); }
  Ticks fromNs(double ns) const {
    constexpr auto kLimit = static_cast<double>(3 * kMostTicks);
    return std::llround(std::clamp(ns * static_cast<double>(ticksPerNs), -kLimit, kLimit));
  }
};

EnumNames<Clock::Kind> namesOf(Clock::Kind any);

}  // namespace opscope
