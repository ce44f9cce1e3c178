#pragma once

#include <optional>

#include "model/analysis/ops/roof.h"
#include "model/analysis/steps/steps.h"

namespace opscope {

// The products, convolutions and attention of the steady steps, without what was recomputed.
struct StepWork {
  ByFormat flops;
  double availableNs = 0;  // The steps' elapsed time, once for each device.
  double costedShare = 0;  // Of the time in such ops, that in calls which have a cost.
};

StepWork stepWorkOf(const Profile& profile, const StepReport& steps, size_t devices);

// Model FLOPs utilisation: the time that the work would take at the peaks, as a share of that which it had. Only ops
// with a cost and a peak count, so it is a lower bound. Nothing where that would be far from the truth.
std::optional<double> mfuOf(const StepWork& work, const Roof& roof);

}  // namespace opscope
