#pragma once

#include <optional>
#include <string>

#include "model/profile/profile.h"

namespace opscope {

// What to select, and where to look at it.
struct Evidence {
  enum class Place : uint8_t { Timeline, Ops, Blocks, Metrics, Ranks, Path, Memory, Hlo, Query };

  Place place = Place::Timeline;
  std::optional<TimeRange> range;
  const Step* step = nullptr;
  SliceId slice = kNoSlice;
  std::string query;  // Search terms; for the metrics, memory and HLO, what their pages show.
};

// What a replay says that mending a finding would gain.
struct Price {
  std::string change;  // As `whatif` spells it.
  double measuredNs = 0;
  double predictedNs = 0;
  std::string text;  // With its caveats.
};

struct Finding {
  std::string id;
  std::string title;
  std::string text;    // What was seen, with its figures.
  std::string advice;  // What to try.
  // The time that it wastes, on one device where there are several. Absent where the profile does not tell.
  std::optional<double> costNs;
  Evidence evidence;
  std::optional<int64_t> count;         // How often it happened.
  std::optional<double> costPerStepNs;  // In a steady step.
  std::optional<Price> price;
};

EnumNames<Evidence::Place> namesOf(Evidence::Place any);

// "2.1 ms a step", or without steps its whole cost; empty if that is not known.
std::string costText(const Finding& finding);

}  // namespace opscope
