#include "model/digest/compare/counted_steps.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <map>
#include <string>

namespace opscope {
namespace {

using PhaseWeights = std::map<StepPhase, double>;

// `weightOf` is asked about the steady steps.
template <typename WeightOf>
std::optional<CountedSteps> countSteps(const std::vector<Step>& steps, const Clock& clock, WeightOf weightOf) {
  const std::vector<StepTimes::Kind> kinds = stepKindsOf(steps);
  CountedSteps counted{std::vector<double>(steps.size())};
  for (size_t step = 0; step < steps.size(); ++step) {
    if (kinds[step] != StepTimes::Kind::Steady) continue;
    counted.count += counted.weights[step] = weightOf(steps[step]);
    counted.meanNs += counted.weights[step] * clock.toNs(steps[step].elapsed.length());
  }
  if (counted.count <= 0) return std::nullopt;
  counted.meanNs /= counted.count;
  return counted;
}

double unweighted(const Step& /*step*/) { return 1; }

// Version 1 lists the marker of each rank in a file as a step of its own, and gives the ranks' work to any of them.
bool hasStepsOfSeveralRanks(const Digest& digest) {
  const std::vector<Step>& steps = digest.totals.steps;
  absl::flat_hash_set<std::string> names;
  const auto overlap = [](const Step& one, const Step& next) {
    return (next.range.begin - one.range.begin) * 2 < one.range.length();
  };
  return std::ranges::adjacent_find(steps, overlap) != steps.end() ||
         std::ranges::any_of(steps, [&](const Step& step) { return !names.insert(step.name).second; });
}

std::optional<CountedSteps> asVersion1Counts(const Digest& digest) {
  if (digest.totals.stepSource != StepSource::Markers) return std::nullopt;
  std::vector<Step> markers;
  markers.reserve(digest.totals.steps.size());
  for (const Step& step : digest.totals.steps) markers.push_back({.range = step.range, .elapsed = step.range});
  std::optional<CountedSteps> counted = countSteps(markers, digest.totals.clock, unweighted);
  if (counted) counted->withBacklog = true;
  return counted;
}

PhaseWeights phaseCountsOf(const Digest& digest) {
  PhaseWeights counts;
  for (const PhaseTimes& one : digest.summary.steps.phases) counts[one.phase] = static_cast<double>(one.count);
  return counts;
}

// The first run's steps by phase, for the phases that all runs have.
PhaseWeights sharedMixOf(std::span<const Digest* const> digests) {
  PhaseWeights mix = phaseCountsOf(*digests[0]);
  for (const Digest* digest : digests)
    std::erase_if(mix, [counts = phaseCountsOf(*digest)](const auto& one) { return !counts.contains(one.first); });
  return mix;
}

}  // namespace

std::optional<CountedSteps> steadyStepsOf(const Digest& digest) {
  return countSteps(digest.totals.steps, digest.totals.clock, unweighted);
}

StepsToCompare stepsToCompare(std::span<const Digest* const> digests) {
  const auto oldOnes = std::ranges::count(digests, true, &Digest::timedByMarkers);
  StepsToCompare steps{.byMarkers = oldOnes > 0};
  const PhaseWeights mix = sharedMixOf(digests);
  for (const Digest* digest : digests) {
    if (oldOnes > 0) {
      const bool unlike = oldOnes < std::ssize(digests) && digest->timedByMarkers && hasStepsOfSeveralRanks(*digest);
      steps.runs.push_back(unlike ? std::nullopt : asVersion1Counts(*digest));
      continue;
    }
    const std::optional<CountedSteps>& plain = steps.runs.emplace_back(steadyStepsOf(*digest));
    if (mix.empty() || (mix.size() == 1 && digest->summary.steps.phases.size() == 1)) continue;
    // More prefills among the steps are another load, and no slower program.
    const PhaseWeights counts = phaseCountsOf(*digest);
    const std::optional<CountedSteps> mixed =
        countSteps(digest->totals.steps, digest->totals.clock, [&](const Step& step) {
          return mix.contains(step.batch.phase) ? mix.at(step.batch.phase) / counts.at(step.batch.phase) : 0;
        });
    steps.reweighted = steps.reweighted || mixed->weights != plain->weights;
    steps.runs.back() = mixed;
  }
  return steps;
}

}  // namespace opscope
