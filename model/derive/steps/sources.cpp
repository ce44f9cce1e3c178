#include "model/derive/steps/sources.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "model/derive/steps/completion.h"
#include "model/derive/steps/named_steps.h"
#include "model/derive/steps/repetition.h"
#include "model/derive/steps/shared_steps.h"

namespace opscope {
namespace {

// A serving engine that is profiled on a schedule writes markers too. One that holds one iteration takes its batch.
void addBatches(const Profile& profile, std::vector<Step>& markers) {
  const std::vector<Step> iterations =
      sharedByProcesses(profile, stepsOfAnnotations(profile).steps, StepSource::Annotations);
  const auto firstFrom = [&](Ticks time) {
    return std::ranges::lower_bound(iterations, time, {}, [](const Step& step) { return step.range.begin; });
  };
  for (Step& marker : markers) {
    const auto first = firstFrom(marker.range.begin);
    if (firstFrom(marker.range.end) - first == 1) marker.batch = first->batch;
  }
}

// Markers of several names keep those, since ranks are matched by them.
void numberAlikeSteps(std::vector<Step>& steps, StepSource source) {
  absl::flat_hash_set<std::string> names;
  for (const Step& step : steps) names.insert(step.name);
  if (names.size() == steps.size() || (source == StepSource::Markers && names.size() > 1)) return;
  for (size_t index = 0; index < steps.size(); ++index) steps[index].name += fmt::format(" {}", index + 1);
}

}  // namespace

void findSteps(Profile& profile, const StepChoice& choice) {
  FoundSteps found;
  const auto consult = [&](StepSource source, auto find) {
    if (!found.steps.empty() || choice.source.value_or(source) != source) return;
    found = find(profile);
    if (!found.steps.empty()) profile.stepSource = source;
  };
  consult(StepSource::Markers, [](const Profile& marked) { return FoundSteps{marked.steps}; });
  consult(StepSource::Annotations, stepsOfAnnotations);
  if (profile.hasTimeline()) consult(StepSource::Repetition, stepsByRepetition);
  if (choice.source) consult(StepSource::Op, [&](const Profile& any) { return stepsStartingAt(any, choice.pattern); });
  if (choice.source == StepSource::Op && found.steps.empty())
    profile.warnings.push_back(fmt::format("No op matches \"{}\", so there are no steps.", choice.pattern));

  profile.steps = sharedByProcesses(profile, std::move(found.steps), profile.stepSource);
  profile.stepsChosenAutomatically = !choice.source;
  profile.stepAnchor = std::move(found.anchor);
  if (profile.stepSource == StepSource::Markers) addBatches(profile, profile.steps);
  numberAlikeSteps(profile.steps, profile.stepSource);
  timeSteps(profile);
}

}  // namespace opscope
