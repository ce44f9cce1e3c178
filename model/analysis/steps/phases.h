#pragma once

#include <optional>
#include <vector>

#include "model/analysis/steps/steps.h"

namespace opscope {

// The steady steps of one phase, in more detail than PhaseTimes.
struct PhaseDetails {
  struct OfSize {
    int64_t size = 0;
    int64_t steps = 0;
    double medianNs = 0;
    double minNs = 0;
    double maxNs = 0;
  };

  PhaseTimes times;
  double p90Ns = 0;
  std::optional<double> tokensPerSecond;  // Over the time of the steps whose tokens are told.
  bool sizedByTokens = false;             // Or else by requests.
  std::vector<OfSize> bySize;             // The smallest batch first; empty if the sizes are not told.
  const Step* typical = nullptr;          // The median one.
};

// In the order of the report's phases.
std::vector<PhaseDetails> phaseDetailsOf(const StepReport& report);

}  // namespace opscope
