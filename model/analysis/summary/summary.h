#pragma once

#include <vector>

#include "model/analysis/device/collectives.h"
#include "model/analysis/device/idle.h"
#include "model/analysis/device/throttling.h"
#include "model/analysis/findings/finding.h"
#include "model/analysis/memory/heap_summary.h"
#include "model/analysis/memory/memory_peaks.h"
#include "model/analysis/ops/breakdown.h"
#include "model/analysis/steps/steps.h"
#include "model/analysis/steps/utilisation.h"
#include "model/analysis/tiles/blocks.h"

namespace opscope {

struct SeriesSummary {
  const Series* series = nullptr;
  int64_t count = 0;
  double min = 0;
  double max = 0;
  std::optional<std::pair<uint64_t, uint64_t>> codes;  // For a bitfield: the same two, exactly.
  double mean = 0;
};

// `samples` are some of the series' own, and at least one.
SeriesSummary summaryOf(const Series& series, std::span<const Sample> samples);

// The headline figures of a profile. It points into the profile, which must outlive it. The scope's filter
// narrows the ops and their breakdown, and nothing else.
struct Summary {
  std::vector<OpRow> ops;        // Of the profile's main sections.
  std::vector<OpRow> hostOps;    // The host's framework ops, where those are not the main ones.
  Breakdown breakdown;           // Of `ops`.
  std::vector<OpRow> operators;  // Of the device's work. Only the window asks for them.
  StepReport steps;
  StepWork work;
  std::vector<DeviceActivity> devices;
  std::optional<IdleTimes> idle;       // Of those. A version-1 digest lacks it.
  std::optional<DeviceActivity> host;  // For a profile with a timeline and no device.
  std::vector<CollectiveRow> collectives;
  std::vector<MemoryPeak> memory;
  std::vector<HeapSummary> heaps;
  std::vector<Throttling> throttling;
  ThreadBalance threads;
  std::vector<SeriesSummary> series;  // Those that have samples in the scope's range.
  std::vector<Finding> findings;      // The most costly first.
};

Summary summarise(const Profile& profile, const Scope& scope = {});

// Fills in only the ops and their breakdown.
void summariseOps(const Profile& profile, const Scope& scope, Summary& summary);

}  // namespace opscope
