#include <fmt/format.h>

#include <algorithm>

#include "model/analysis/findings/rules.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope::rules {
std::optional<Finding> rematerialisation(const Subject& subject) {
  const double ns = subject.breakdown.rematerialisedNs.value_or(0);
  if (ns <= 0 || ns < kNotableShare * subject.breakdown.selfNs) return std::nullopt;
  Finding finding{"remat",
                  fmt::format("Rematerialisation takes {} of op time", formatPercent(ns / subject.breakdown.selfNs)),
                  "These ops compute again what was dropped to save memory.",
                  "If there is memory to spare, checkpoint fewer layers, or use a policy that keeps the results of "
                  "matrix products.",
                  ns / static_cast<double>(std::max<size_t>(subject.summary.devices.size(), 1)),
                  {.place = Evidence::Place::Ops, .query = "is:remat"}};
  finding.count = 0;
  for (const OpRow& row :
       opStatistics(subject.profile, subject.scope, {subject.profile.mainSections, GroupBy::Name, false})) {
    if (subject.profile.ops[row.op].traits.contains(Trait::Rematerialised)) *finding.count += row.count;
  }
  const IntervalUnion times = timesOfTrait(subject.profile, subject.scope, Trait::Rematerialised,
                                           subject.summary.devices.empty() ? Side::Host : Side::Device);
  finding.costPerStepNs = subject.judged.sharePerStep(times, *finding.costNs);
  return finding;
}

std::optional<Finding> threadImbalance(const Subject& subject) {
  const ThreadBalance& balance = subject.summary.threads;
  if (balance.imbalance < 1.25) return std::nullopt;
  const auto [idlest, busiest] = std::ranges::minmax(balance.threads, {}, &ThreadTimes::busyNs);
  const auto describe = [&](const ThreadTimes& thread) {
    return fmt::format("{} did {} in {}", quotedName(subject.profile.tracks[thread.track].name),
                       countOf(thread.blocks, "block"), formatDuration(thread.busyNs()));
  };
  return Finding{"thread-imbalance",
                 fmt::format("The busiest thread works {} times the mean", formatSignificant(balance.imbalance)),
                 fmt::format("{}, and {}.", describe(busiest), describe(idlest)),
                 "Use no more threads than there are free cores; for a small product, use fewer, since waking one "
                 "takes longer than its share.",
                 busiest.busyNs() * (1 - (1 / balance.imbalance)),
                 {.place = Evidence::Place::Blocks}};
}

std::optional<Finding> opOverhead(const Subject& subject) {
  const Breakdown& breakdown = subject.breakdown;
  if (breakdown.overheadNs <= 0 || breakdown.overheadNs < 0.25 * breakdown.selfNs) return std::nullopt;
  return Finding{
      "op-overhead",
      fmt::format("Overhead takes {} of op time", formatPercent(breakdown.overheadNs / breakdown.selfNs)),
      fmt::format("Preparing and scheduling an op takes {} on average, and running it {}.",
                  formatDuration(breakdown.overheadNs / static_cast<double>(breakdown.calls)),
                  formatDuration((breakdown.selfNs - breakdown.overheadNs) / static_cast<double>(breakdown.calls))),
      "The ops are too small: use a larger batch, fold constants, or fuse nodes.",
      breakdown.overheadNs,
      {.place = Evidence::Place::Ops},
      breakdown.calls};
}

}  // namespace opscope::rules
