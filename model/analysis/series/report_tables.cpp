#include "model/analysis/series/report_tables.h"

#include <algorithm>

#include "model/base/saturating.h"

namespace opscope {

using Role = Distribution::Role;

std::vector<RoleTotal> roleTotalsOf(const MetricReport& report) {
  std::vector<RoleTotal> totals;
  for (const Role role : {Role::Compile, Role::Execute, Role::Transfer}) {
    RoleTotal total{role};
    for (const Distribution& metric : report.distributions) {
      if (metric.role != role || !metric.accumulator) continue;
      total.ns += metric.accumulator->value;
      total.samples = saturatingSum(total.samples, metric.totalSamples);
      total.sources += (total.sources.empty() ? "" : ", ") + metric.name;
    }
    if (!total.sources.empty()) totals.push_back(total);
  }
  return totals;
}

int64_t counterOf(const MetricReport& report, Counter::Role role) {
  const auto found = std::ranges::find(report.counters, role, &Counter::role);
  return found == report.counters.end() ? 0 : found->value;
}

int64_t stepsOf(const MetricReport& report) {
  if (const int64_t steps = counterOf(report, Counter::Role::Steps); steps > 0) return steps;
  const std::vector<RoleTotal> totals = roleTotalsOf(report);
  const auto executions = std::ranges::find(totals, Role::Execute, &RoleTotal::role);
  return executions == totals.end() ? 0 : executions->samples;
}

std::vector<DistributionGroup> distributionsByUnit(const MetricReport& report, const Query& filter) {
  std::vector<DistributionGroup> groups;
  for (const Unit unit : {Unit::Nanoseconds, Unit::Bytes, Unit::None}) {
    DistributionGroup group{unit};
    for (const Distribution& metric : report.distributions) {
      if (metric.unit != unit || !filter.matchesName(metric.name)) continue;
      group.members.push_back(&metric);
      for (const Percentile& point : metric.percentiles) {
        if (point.at.value > 0) group.positive.extend({point.at.value, point.at.value});
      }
    }
    std::ranges::stable_sort(group.members, std::greater(),
                             [](const Distribution* one) { return one->accumulator ? one->accumulator->value : -1; });
    if (!group.members.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

std::vector<const Counter*> rankedCounters(const MetricReport& report, const Query& filter) {
  std::vector<const Counter*> counters;
  for (const Counter& counter : report.counters) {
    if (filter.matchesName(counter.name)) counters.push_back(&counter);
  }
  std::ranges::stable_sort(counters, std::greater(), [](const Counter* one) {
    return std::tuple(one->role == Counter::Role::Fallback, one->role == Counter::Role::ReadBack, one->value);
  });
  return counters;
}

}  // namespace opscope
