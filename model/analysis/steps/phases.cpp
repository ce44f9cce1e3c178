#include "model/analysis/steps/phases.h"

#include <algorithm>
#include <map>
#include <utility>

namespace opscope {
namespace {

// A decode step adds a token to each request, unless it says otherwise.
int64_t tokensOf(const Batch& batch) {
  return batch.tokens == 0 && batch.phase == StepPhase::Decode ? batch.requests : batch.tokens;
}

PhaseDetails detailsOf(const PhaseTimes& times, std::vector<const StepTimes*> steps) {
  std::ranges::stable_sort(steps, {}, &StepTimes::elapsedNs);
  PhaseDetails details{.times = times,
                       .p90Ns = steps[(((steps.size() * 90) + 99) / 100) - 1]->elapsedNs,
                       .typical = steps[(steps.size() - 1) / 2]->step};
  details.sizedByTokens = times.phase != StepPhase::Decode &&
                          std::ranges::any_of(steps, [](const StepTimes* one) { return one->step->batch.tokens > 0; });
  std::map<int64_t, std::vector<double>> bySize;
  double tokens = 0;
  double tokensNs = 0;
  for (const StepTimes* one : steps) {
    const Batch& batch = one->step->batch;
    if (const int64_t size = details.sizedByTokens ? batch.tokens : batch.requests; size > 0)
      bySize[size].push_back(one->elapsedNs);
    tokens += static_cast<double>(tokensOf(batch));
    tokensNs += tokensOf(batch) > 0 ? one->elapsedNs : 0;
  }
  if (tokensNs > 0) details.tokensPerSecond = tokens / tokensNs * 1e9;
  for (const auto& [size, ns] : bySize)
    details.bySize.push_back({size, std::ssize(ns), medianOf(ns), ns.front(), ns.back()});
  return details;
}

}  // namespace

std::vector<PhaseDetails> phaseDetailsOf(const StepReport& report) {
  std::map<StepPhase, std::vector<const StepTimes*>> steady;
  for (const StepTimes& one : report.steps) {
    if (one.kind == StepTimes::Kind::Steady) steady[one.step->batch.phase].push_back(&one);
  }
  std::vector<PhaseDetails> phases;
  phases.reserve(report.phases.size());
  for (const PhaseTimes& times : report.phases) phases.push_back(detailsOf(times, std::move(steady[times.phase])));
  return phases;
}

}  // namespace opscope
