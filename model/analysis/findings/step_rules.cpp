#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/analysis/findings/rules.h"
#include "model/analysis/steps/step_wording.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope::rules {
namespace {

// Among the steady steps of one phase.
struct Outliers {
  int64_t judged = 0;
  int64_t count = 0;
  double excessNs = 0;
  double medianNs = 0;
  const StepTimes* worst = nullptr;
  const StepTimes* typical = nullptr;
};

std::optional<Outliers> outliersIn(const Profile& profile, const StepReport& report, StepPhase phase) {
  constexpr double kMostBlindShare = 0.05;
  std::vector<const StepTimes*> steady;
  std::vector<const Step*> steps;
  std::vector<double> lengths;
  for (const StepTimes& one : report.steps) {
    if (one.kind != StepTimes::Kind::Steady || one.step->batch.phase != phase) continue;
    if (profile.clock.toNs(profile.blindSpots.lengthWithin(one.step->elapsed)) > kMostBlindShare * one.elapsedNs)
      continue;
    steady.push_back(&one);
    steps.push_back(one.step);
    lengths.push_back(one.elapsedNs);
  }
  if (steady.size() < 3) return std::nullopt;
  const double median = medianOf(lengths);
  std::vector<double> distances(lengths.size());
  std::ranges::transform(lengths, distances.begin(), [&](double ns) { return std::abs(ns - median); });
  const double limit =
      std::max((steady.size() == 3 ? 3 : 1.5) * median, median + (5 * kDeviationsInAMad * medianOf(distances)));
  Outliers outliers{.judged = std::ssize(steady),
                    .medianNs = median,
                    .typical = steady[static_cast<size_t>(std::ranges::min_element(distances) - distances.begin())]};
  const std::vector<double> allowances = allowancesOf(steps);
  for (size_t step = 0; step < steady.size(); ++step) {
    if (lengths[step] <= limit * allowances[step]) continue;
    ++outliers.count;
    outliers.excessNs += lengths[step] - (median * allowances[step]);
    if (outliers.worst == nullptr || lengths[step] > outliers.worst->elapsedNs) outliers.worst = steady[step];
  }
  if (outliers.count == 0 || median <= 0) return std::nullopt;
  // In a long run, a few steps that are a little slow are the machine's noise.
  if (outliers.excessNs < 0.02 * report.sumNs && outliers.worst->elapsedNs < 3 * median) return std::nullopt;
  return outliers;
}

// From the completion of the step before until the step begins.
double pauseNsOf(const Profile& profile, const Step& step) {
  return profile.clock.toNs(TimeRange{step.elapsed.begin, step.range.begin}.length());
}

// Names the op whose self time is the most above that in a typical step, if it explains a fifth of the excess. The host
// may wait in one step for the work of another, so its waits explain nothing where the device's work does.
void explainGrowth(const Profile& profile, const StepTimes& slow, const StepTimes& typical, Finding& finding) {
  const double excessNs = slow.elapsedNs - typical.elapsedNs;
  const bool onDevice = (slow.deviceNs - typical.deviceNs) * 2 > excessNs;
  const OpRequest request{
      onDevice ? EnumSet{Section::DeviceOps} : EnumSet{Section::DeviceOps, Section::HostOps, Section::FrameworkOps},
      GroupBy::Name, false};
  std::vector<double> growth(profile.ops.size());
  for (const auto& [step, sign] : {std::pair(slow.step, 1), std::pair(typical.step, -1)}) {
    for (const OpRow& row : opStatistics(profile, scopeOf(*step), request)) {
      // What marks a step is no cause, and its name may differ from step to step.
      if (step->slice != kNoSlice && profile.stepAnchor.empty() && row.op == profile.slices.op[step->slice]) continue;
      growth[profile.identityOf(row.op)] += sign * row.selfNs;
    }
  }
  const auto most = std::ranges::max_element(growth);
  if (*most * 5 < excessNs) {
    finding.text += "No single op explains it.";
    return;
  }
  const Op& op = profile.ops[static_cast<size_t>(most - growth.begin())];
  finding.text +=
      fmt::format("In it, {} took {} longer.", inQuotes(profile.shortNameOf(op.name)), formatDuration(*most));
  if (op.traits.contains(Trait::Input))
    finding.advice = "The loader runs dry now and then: give it more workers, or make each batch cheaper to load.";
  if (op.opClass == OpClass::Comm)
    finding.advice = "A collective waits for the slowest rank: look at what the other ranks did in that step.";
}

}  // namespace

std::optional<Finding> outlierStep(const Subject& subject) {
  const Profile& profile = subject.profile;
  std::optional<Outliers> costliest;
  for (const PhaseTimes& one : subject.summary.steps.phases) {
    const std::optional<Outliers> outliers = outliersIn(profile, subject.summary.steps, one.phase);
    if (outliers && (!costliest || outliers->excessNs > costliest->excessNs)) costliest = outliers;
  }
  if (!costliest) return std::nullopt;
  const StepTimes& worst = *costliest->worst;
  const std::string noun =
      (profile.stepSource == StepSource::Repetition ? "inferred " : "") + stepNounOf(worst.step->batch.phase);
  Finding finding{
      .id = "outlier-step",
      .title = fmt::format("{} of {} {} far slower than the rest", formatCount(costliest->count),
                           countOf(costliest->judged, noun), costliest->count == 1 ? "is" : "are"),
      .text = fmt::format("{} took {}, {} times the median. ", quotedName(worst.step->name),
                          formatDuration(worst.elapsedNs), formatSignificant(worst.elapsedNs / costliest->medianNs)),
      .advice =
          "Look for what happens only now and then: a checkpoint, logging, garbage collection, a new shape, or another "
          "program.",
      .costNs = costliest->excessNs,
      .evidence = {.step = worst.step},
      .count = costliest->count,
      .costPerStepNs = costliest->excessNs / static_cast<double>(costliest->judged)};
  const double pauseNs = pauseNsOf(profile, *worst.step);
  if ((pauseNs - pauseNsOf(profile, *costliest->typical->step)) * 2 < worst.elapsedNs - costliest->medianNs) {
    explainGrowth(profile, worst, *costliest->typical, finding);
    return finding;
  }
  finding.text +=
      fmt::format("Of that, {} passed before it began, after the step before was complete.", formatDuration(pauseNs));
  finding.advice = "Look at what the host does between the two steps. A server may only have had no requests.";
  finding.evidence = {.range = TimeRange{worst.step->elapsed.begin, worst.step->range.begin}};
  return finding;
}

}  // namespace opscope::rules
