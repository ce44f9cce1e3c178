#pragma once

#include <vector>

#include "model/analysis/query/query.h"
#include "model/analysis/series/series_levels.h"

// A metric report, arranged to be read. Results point into the report, which must outlive them.
namespace opscope {

struct RoleTotal {
  Distribution::Role role = Distribution::Role::None;
  double ns = 0;
  int64_t samples = 0;
  std::string sources;  // The names of the metrics that were added up.
};

// Compile, execute and transfer time, where the report has them. They overlap, so they add up to nothing.
std::vector<RoleTotal> roleTotalsOf(const MetricReport& report);

// The value of the counter with that role; 0 if there is none.
int64_t counterOf(const MetricReport& report, Counter::Role role);
// As counted, or else the number of executions; 0 if the report has neither.
int64_t stepsOf(const MetricReport& report);

struct DistributionGroup {
  Unit unit = Unit::None;
  std::vector<const Distribution*> members;  // The largest accumulator first.
  ValueRange positive;                       // Of the percentiles above 0, which a log axis can show.
};

// Times, then sizes, then plain numbers.
std::vector<DistributionGroup> distributionsByUnit(const MetricReport& report, const Query& filter);

// Ops that fell back to the CPU first, then the largest.
std::vector<const Counter*> rankedCounters(const MetricReport& report, const Query& filter);

}  // namespace opscope
