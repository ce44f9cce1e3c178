#pragma once

#include <optional>
#include <vector>

#include "model/analysis/ops/op_statistics.h"

namespace opscope {

struct StepTimes {
  // Warm-up: a first step of over 1.5 times the median of those after it. Stub: a last one of under a tenth of the
  // median, which the end of the capture cut off. Both go by the elapsed times of the steps of its phase.
  enum class Kind : uint8_t { Steady, WarmUp, Stub, Irregular };

  const Step* step = nullptr;
  Kind kind = Kind::Steady;
  double ns = 0;         // The length of Step::range.
  double elapsedNs = 0;  // That of Step::elapsed: the time that the step took.
  double deviceNs = 0;   // In which a device ran work that the step launched, whenever that was; the mean over devices.
};

EnumNames<StepTimes::Kind> namesOf(StepTimes::Kind);

// The steady steps of one phase.
struct PhaseTimes {
  StepPhase phase = StepPhase::None;
  int64_t count = 0;
  Spread elapsed;
};

// It points into the profile, which must outlive it. A spread's p50Ns is the median, between two steps if their number
// is even.
struct StepReport {
  std::vector<StepTimes> steps;  // Those in the scope's range at least in part.
  std::optional<Spread> steady;  // Of the steady ones' elapsed times.
  double medianMarkerNs = 0;     // Of the same steps.
  int64_t steadyCount = 0;
  std::vector<PhaseTimes> phases;  // The one with the most steps first.
  double sumNs = 0;                // Of all elapsed times.
};

StepReport stepReport(const Profile& profile, const Scope& scope = {});

// The kind of each of a run's steps.
std::vector<StepTimes::Kind> stepKindsOf(std::span<const Step> steps);

// How many times as long as the median one each of a phase's steps may take, for having more tokens. At least 1.
std::vector<double> allowancesOf(std::span<const Step* const> steps);

inline Scope scopeOf(const Step& step) { return {.range = step.range, .byLaunch = true}; }

// The standard deviation of normal values, in median absolute deviations.
inline constexpr double kDeviationsInAMad = 1.4826;

// `values` must not be empty.
double medianOf(std::vector<double> values);

}  // namespace opscope
