#include "model/session/document_steps.h"

#include <algorithm>
#include <utility>

#include "model/base/parallel.h"
#include "model/digest/digest.h"

namespace opscope {

AllSteps allStepsOf(const Document& document) {
  const Digest* digest = document.capture().digest();
  AllSteps steps;
  inParallel({[&] { steps.report = digest != nullptr ? digest->summary.steps : stepReport(document.profile()); },
              [&] { steps.ops = digest != nullptr ? digest->steps.ops : opsByStep(document.profile()); }});
  steps.phases = phaseDetailsOf(steps.report);
  return steps;
}

StepInFocus focusOn(const Document& document, const AllSteps& steps, std::optional<size_t> index) {
  const std::vector<StepTimes>& all = steps.report.steps;
  const auto standing = [&](const StepTimes& one) {
    return std::pair(one.kind == StepTimes::Kind::Steady && one.step->batch.phase == steps.phases[0].times.phase,
                     one.elapsedNs);
  };
  StepInFocus focus{.step =
                        index && *index < all.size() ? &all[*index] : &*std::ranges::max_element(all, {}, standing)};
  const Step& step = *focus.step->step;
  focus.againstMedian = stepAgainstMedian(document.profile(), steps.ops, steps.report, step);
  const auto phase =
      std::ranges::find(steps.phases, step.batch.phase, [](const PhaseDetails& one) { return one.times.phase; });
  focus.typical = phase == steps.phases.end() ? &step : phase->typical;
  if (document.hasTimeline()) focus.folded = foldedStep(document.profile(), *focus.typical);
  return focus;
}

}  // namespace opscope
