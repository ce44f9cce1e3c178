#pragma once

#include <vector>

#include "model/analysis/blocks.h"
#include "model/analysis/breakdown.h"

namespace opscope {

struct SeriesSummary {
  const Series* series = nullptr;
  int64_t count = 0;
  double min = 0;
  double max = 0;
  std::optional<std::pair<uint64_t, uint64_t>> codes;  // For a bitfield: the same two, exactly.
};

// The headline figures of a profile. It points into the profile, which must outlive it.
struct Summary {
  std::vector<OpRow> ops;      // Of the profile's main sections.
  std::vector<OpRow> hostOps;  // The host's framework ops, where those are not the main ones.
  Breakdown breakdown;         // Of `ops`.
  std::vector<Step> steps;     // Those in the scope's range at least in part.
  std::optional<Spread> stepSpread;
  std::vector<DeviceActivity> devices;
  ThreadBalance threads;
  std::vector<SeriesSummary> series;  // Those that have samples in the scope's range.
};

Summary summarise(const Profile& profile, const Scope& scope = {});

}  // namespace opscope
