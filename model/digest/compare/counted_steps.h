#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/digest/digest.h"

namespace opscope {

// The steps of a run that its figures are taken from.
struct CountedSteps {
  std::vector<double> weights;  // By step; 0 for one that is left out. They add up to `count`.
  double count = 0;
  double meanNs = 0;
  bool withBacklog = false;  // Work from before the capture counts in the step during which it ran.
};

// Its steady steps, if it has any.
std::optional<CountedSteps> steadyStepsOf(const Digest& digest);

struct StepsToCompare {
  std::vector<std::optional<CountedSteps>> runs;
  bool byMarkers = false;   // A digest of version 1 knows no better, so the others were measured as it was.
  bool reweighted = false;  // The runs' mixes of phases differ, and all were given the first one's.
};

// The steady steps of each run, measured alike.
StepsToCompare stepsToCompare(std::span<const Digest* const> digests);

}  // namespace opscope
