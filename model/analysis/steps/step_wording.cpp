#include "model/analysis/steps/step_wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/producers/profilers.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {

std::string stepOriginText(const ProfileHeader& profile) {
  constexpr size_t kLongestName = 64;
  const std::string anchor = truncated(printable(shortName(profile.stepAnchor)), kLongestName);
  switch (profile.stepSource) {
    case StepSource::Annotations:
      return "from the serving engine's annotations";
    case StepSource::Repetition:
      return "inferred from the repetition of " + anchor;
    case StepSource::Op:
      return "cut at each " + anchor;
    case StepSource::Markers:
    case StepSource::None:
      break;
  }
  return {};
}

std::string stepCountText(const ProfileHeader& profile, int64_t count) {
  const std::string origin = stepOriginText(profile);
  return countOf(count, "step") + (origin.empty() ? "" : ", " + origin);
}

bool lacksSteps(const Profile& profile) {
  return profile.steps.empty() && profile.hasTimeAxis() && std::ranges::none_of(profile.tracks, &Track::takesBlocks) &&
         !profile.ops.empty() &&
         std::ranges::none_of(profile.heaps, [](const Heap& heap) { return heap.dump.has_value(); });
}

std::string noStepsText(const ProfileHeader& profile) {
  if (!profile.stepsChosenAutomatically)
    return profile.summedSlices ? "No steps were kept in this digest." : "No steps come from the chosen source.";
  return fmt::format("No step markers, and nothing repeats as a whole. {} with `--steps-from op:NAME`.",
                     isFromPyTorch(profile) ? "Call `prof.step()` in the loop, or name its first op"
                                            : "If it has a loop, name its first op");
}

std::string stepNounOf(StepPhase phase) {
  return phase == StepPhase::None ? "step" : fmt::format("{} step", idOf(phase));
}

}  // namespace opscope
