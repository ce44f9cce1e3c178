#pragma once

#include <optional>
#include <vector>

#include "model/analysis/ops/op_statistics.h"

namespace opscope {

struct StepTimes {
  // Warm-up: a first step of over 1.5 times the median of those after it. Stub: a last one of under a tenth of the
  // median, which the end of the capture cut off.
  enum class Kind : uint8_t { Steady, WarmUp, Stub };

  const Step* step = nullptr;
  Kind kind = Kind::Steady;
  double ns = 0;
  double deviceNs = 0;  // In which a device ran work that the step launched, whenever that was; the mean over devices.
};

EnumNames<StepTimes::Kind> namesOf(StepTimes::Kind);

// It points into the profile, which must outlive it.
struct StepReport {
  std::vector<StepTimes> steps;  // Those in the scope's range at least in part.
  std::optional<Spread>
      steady;  // Of the steady ones. Its p50Ns is the median, between two steps if their number is even.
  int64_t steadyCount = 0;
  double sumNs = 0;
};

StepReport stepReport(const Profile& profile, const Scope& scope = {});

// The kind of each of a run's steps, from their lengths.
std::vector<StepTimes::Kind> stepKindsOf(std::span<const double> lengths);

inline Scope scopeOf(const Step& step) { return {.range = step.range, .byLaunch = true}; }

// The standard deviation of normal values, in median absolute deviations.
inline constexpr double kDeviationsInAMad = 1.4826;

// `values` must not be empty.
double medianOf(std::vector<double> values);

}  // namespace opscope
