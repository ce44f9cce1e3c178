#pragma once

#include "model/digest/ranks/rank.h"

// docs/comparing.md states the method.
namespace opscope {

struct RankResult {
  enum class Alignment : uint8_t { Start, BaseTime, Collectives };

  struct Cell {
    int32_t step = -1;   // Among the rank's own; -1 if it has none in this column.
    float lateNs = 0;    // How long it kept its peers waiting, less what it waited for them. Never below 0.
    float waitedNs = 0;  // What its collectives took beyond the quickest member's.
  };

  Alignment alignment = Alignment::Start;
  double offsetNs = 0;      // Where its time 0 lies in the run.
  std::vector<Cell> cells;  // By column.
  double medianStepNs = 0;  // Elapsed.
  double medianMarkerNs = 0;
  double lateNs = 0;  // The means over its steps.
  double waitedNs = 0;
  int64_t lateSteps = 0;  // In which it was late by a tenth of the step.
  int64_t matchedSteps = 0;
};

EnumNames<RankResult::Alignment> namesOf(RankResult::Alignment any);

struct Straggler {
  size_t index = 0;
  std::optional<Rank::OpTime> doing;  // The op in which it spends the most beyond the others, and how much that is.
};

// The ranks of one job, held against each other.
struct Run {
  std::vector<Rank> ranks;  // By number.
  std::vector<RankResult> results;
  std::vector<std::string> columns;  // The steps, as the ranks share them.
  int64_t matchedCollectives = 0;
  std::optional<Straggler> straggler;
  std::vector<std::string> warnings;  // Each names its file.
};

// The ranks' numbers must differ.
Run analyseRun(std::vector<Rank> ranks);

// "Clocks are aligned by base time, refined by 12 matching collectives."
std::string alignmentText(const Run& run);
// Why there is no straggler.
std::string noStragglerText(const Run& run);
std::optional<Finding> stragglerFinding(const Run& run);
// Puts it among the findings, by its cost.
void addStraggler(const Run& run, std::vector<Finding>& findings);

}  // namespace opscope
