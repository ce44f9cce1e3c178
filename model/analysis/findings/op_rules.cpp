#include <fmt/format.h>

#include <algorithm>

#include "model/analysis/findings/rules.h"
#include "model/text/numbers.h"

namespace opscope::rules {
namespace {

// Names the op whose self time is the most above that in a typical step, if it explains a fifth of the excess.
std::string describeGrowth(const Profile& profile, const StepTimes& slow, const StepTimes& typical) {
  const OpRequest request{{Section::DeviceOps, Section::HostOps, Section::FrameworkOps}, GroupBy::Name, false};
  std::vector<double> growth(profile.ops.size());
  for (const OpRow& row : opStatistics(profile, scopeOf(*slow.step), request))
    growth[profile.identityOf(row.op)] += row.selfNs;
  for (const OpRow& row : opStatistics(profile, scopeOf(*typical.step), request))
    growth[profile.identityOf(row.op)] -= row.selfNs;
  const auto most = std::ranges::max_element(growth);
  if (*most * 5 < slow.ns - typical.ns) return " No single op explains it.";
  return fmt::format(" In it, {} took {} longer.", quoted(profile.ops[static_cast<size_t>(most - growth.begin())].name),
                     formatDuration(*most));
}

}  // namespace

std::optional<Finding> outlierStep(const Subject& subject) {
  std::vector<StepTimes> steady = subject.summary.steps.steps;
  std::erase_if(steady, [](const StepTimes& one) { return one.kind != StepTimes::Kind::Steady; });
  if (steady.size() < 3) return std::nullopt;
  // A host that runs ahead ends its step before the device does.
  std::vector<double> lengths(steady.size());
  for (size_t step = 0; step < steady.size(); ++step)
    lengths[step] = steady[step].ns = std::max(steady[step].ns, steady[step].deviceNs);
  const double median = medianOf(lengths);
  std::vector<double> distances(steady.size());
  std::ranges::transform(steady, distances.begin(), [&](const StepTimes& one) { return std::abs(one.ns - median); });
  const double limit =
      std::max((steady.size() == 3 ? 3 : 1.5) * median, median + (5 * kDeviationsInAMad * medianOf(distances)));
  int64_t count = 0;
  double excessNs = 0;
  for (const StepTimes& one : steady) {
    count += one.ns > limit ? 1 : 0;
    excessNs += one.ns > limit ? one.ns - median : 0;
  }
  const StepTimes& slowest = *std::ranges::max_element(steady, {}, &StepTimes::ns);
  // In a long run, a few steps that are a little slow are the machine's noise.
  if (count == 0 || median <= 0 || (excessNs < 0.02 * subject.summary.steps.sumNs && slowest.ns < 3 * median))
    return std::nullopt;
  return Finding{
      "outlier-step",
      fmt::format("{} of {} {} far slower than the rest", formatCount(count), countOf(std::ssize(steady), "step"),
                  count == 1 ? "is" : "are"),
      fmt::format("{} took {}, {} times the median.{}", quoted(slowest.step->name), formatDuration(slowest.ns),
                  formatSignificant(slowest.ns / median),
                  describeGrowth(subject.profile, slowest,
                                 steady[static_cast<size_t>(std::ranges::min_element(distances) - distances.begin())])),
      "Look for what happens only now and then: a checkpoint, logging, garbage collection, a new shape, or another "
      "program.",
      excessNs,
      {.step = slowest.step}};
}

std::optional<Finding> rematerialisation(const Subject& subject) {
  const double ns = subject.breakdown.rematerialisedNs.value_or(0);
  if (ns <= 0 || ns < kNotableShare * subject.breakdown.selfNs) return std::nullopt;
  return Finding{"remat",
                 fmt::format("Rematerialisation takes {} of op time", formatPercent(ns / subject.breakdown.selfNs)),
                 "These ops compute again what was dropped to save memory.",
                 "If there is memory to spare, checkpoint fewer layers, or use a policy that keeps the results of "
                 "matrix products.",
                 ns / static_cast<double>(std::max<size_t>(subject.summary.devices.size(), 1)),
                 {.place = Evidence::Place::Ops, .query = "is:remat"}};
}

std::optional<Finding> threadImbalance(const Subject& subject) {
  const ThreadBalance& balance = subject.summary.threads;
  if (balance.imbalance < 1.25) return std::nullopt;
  const auto [idlest, busiest] = std::ranges::minmax(balance.threads, {}, &ThreadTimes::busyNs);
  const auto describe = [&](const ThreadTimes& thread) {
    return fmt::format("{} did {} in {}", quoted(subject.profile.tracks[thread.track].name),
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
      {.place = Evidence::Place::Ops}};
}

}  // namespace opscope::rules
