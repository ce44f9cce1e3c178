#include "model/derive/steps/sources.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/derive/steps/completion.h"

namespace opscope {
namespace {

void numberAlikeSteps(std::vector<Step>& steps) {
  if (steps.size() < 2 || std::ranges::count(steps, steps[0].name, &Step::name) != std::ssize(steps)) return;
  for (size_t index = 0; index < steps.size(); ++index) steps[index].name += fmt::format(" {}", index + 1);
}

}  // namespace

void findSteps(Profile& profile, const StepChoice& choice) {
  if (choice.source.value_or(StepSource::Markers) != StepSource::Markers) profile.steps = {};
  if (!profile.steps.empty()) profile.stepSource = StepSource::Markers;
  std::ranges::stable_sort(profile.steps, {}, [](const Step& step) { return step.range.begin; });
  numberAlikeSteps(profile.steps);
  timeSteps(profile);
}

}  // namespace opscope
