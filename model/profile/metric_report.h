#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/profile/unit.h"

namespace opscope {

// A figure of a report.
struct Reported {
  double value = 0;
  std::string spelling;  // As the report has it, which can differ from the value by more than rounding.
};

struct Percentile {
  double percent = 0;
  Reported at;
};

// What a producer worked out from samples that it did not keep. The count and the accumulator cover all samples, and
// the rest only the latest, so percentiles can be neither merged nor subtracted.
struct Distribution {
  // Set on those that add up to the time of that kind; other metrics see the same time again.
  enum class Role : uint8_t { None, Compile, Execute, Transfer };

  std::string name;
  Unit unit = Unit::None;
  Role role = Role::None;
  int64_t totalSamples = 0;
  std::optional<int64_t> latestSamples;
  std::optional<Reported> accumulator;
  std::optional<Reported> mean;
  std::optional<Reported> deviation;
  std::optional<Reported> min;
  std::optional<Reported> max;
  std::optional<double> samplesPerSecond;
  std::vector<Percentile> percentiles;  // The lowest first.

  std::optional<double> valueAt(double percent) const {
    for (const Percentile& one : percentiles) {
      if (one.percent == percent) return one.at.value;
    }
    return std::nullopt;
  }
};

struct Counter {
  // Fallback: an op that the device could not run. ReadBack: a value that the host waited for.
  enum class Role : uint8_t { None, Steps, Compiles, Fallback, ReadBack };

  std::string name;
  int64_t value = 0;
  Role role = Role::None;
};

// One of the reports that a run wrote again and again.
struct Dump {
  int64_t step = 0;
  bool restart = false;  // Values fell: another run began, or the metrics were cleared.
  int64_t compiles = 0;  // Since the dump before.
  double compileNs = 0;
};

// The latest report. Where there are several dumps, the profile's series hold the differences between them.
struct MetricReport {
  std::vector<Distribution> distributions;
  std::vector<Counter> counters;
  std::vector<Dump> dumps;

  bool empty() const { return distributions.empty() && counters.empty(); }
};

EnumNames<Distribution::Role> namesOf(Distribution::Role any);
EnumNames<Counter::Role> namesOf(Counter::Role any);

}  // namespace opscope
