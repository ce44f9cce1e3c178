#pragma once

#include "model/analysis/steps/step_summary.h"
#include "model/digest/owner_tables.h"

namespace opscope {

// What is kept of a profile without its slices. Comparison and rank analysis read nothing else, so a trace and its
// digest give the same answers.
struct Digest {
  Profile totals;  // With aggregates in place of the slices, and long series thinned to their extremes.
  std::string sourceFormat;
  Summary summary;  // Without its ops, which follow from the aggregates. It points into `totals`.
  StepSummary steps;
  std::optional<OwnerTables> owners;  // Only where they were asked for, since they take several passes.
  std::optional<int64_t> rankInName;  // Of the trace's file.
  // Of version 1: its steps are markers, are complete when those end, and include the work launched before the capture.
  bool timedByMarkers = false;

  // Otherwise it was made from a trace just now.
  bool isFromFile() const { return totals.format != sourceFormat; }
};

Digest digestOf(const Profile& profile, bool withOwners = false);

// Drops all that a summary does not read.
void trimToSummary(Digest& digest);

}  // namespace opscope
