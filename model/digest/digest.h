#pragma once

#include "model/analysis/steps/step_summary.h"

namespace opscope {

// What was worked out from a profile's slices before they were dropped.
struct Digested {
  std::string sourceFormat;
  int64_t slices = 0;
  // Without its ops, which follow from the aggregates. It points into the profile that holds this.
  Summary summary;
  StepSummary steps;
  std::optional<int64_t> rankInName;  // Of the trace's file.
};

// The profile with aggregates in place of its slices, and long series thinned to their extremes. It is what a digest
// stores, and all that comparison and rank analysis read, so a trace and its digest give the same answers.
Profile digestOf(const Profile& profile);

// The same for LoadOptions::reduce. A digest stays as it is.
Profile reduceToDigest(Profile profile);
// A digest with only what summarise() reads.
Profile summaryPartOf(Profile digest);
std::shared_ptr<const Profile> asDigest(const std::shared_ptr<const Profile>& profile);

}  // namespace opscope
