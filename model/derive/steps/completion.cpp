#include "model/derive/steps/completion.h"

#include <algorithm>
#include <vector>

#include "model/derive/steps/step_finder.h"

namespace opscope {
namespace {

Ticks usualGapBetween(const std::vector<Step>& steps) {
  std::vector<Ticks> gaps;
  for (size_t step = 1; step < steps.size(); ++step)
    gaps.push_back(std::max<Ticks>(steps[step].range.begin - steps[step - 1].range.end, 0));
  if (gaps.empty()) return 0;
  const auto middle = gaps.begin() + ((std::ssize(gaps) - 1) / 2);
  std::ranges::nth_element(gaps, middle);
  return *middle;
}

// The latest start and the latest end among its processes.
TimeRange latestOf(const Step& step) {
  TimeRange latest = step.range;
  for (const Step::Peer& peer : step.peers)
    latest = {std::max(latest.begin, peer.range.begin), std::max(latest.end, peer.range.end)};
  return latest;
}

// Work that starts long after its launch, and after the whole first marker, has queued behind work that the file lacks.
bool queuedBehindUnknownWork(const Profile& profile, SliceId firstWork) {
  constexpr double kLongestLatencyNs = 1e6;
  const SliceId launch = profile.launchOf(firstWork);
  if (launch == kNoSlice || profile.slices.start[launch] >= profile.steps[0].range.end) return false;
  const Ticks start = profile.slices.start[firstWork];
  return start > profile.steps[0].range.end &&
         profile.clock.toNs(start - profile.slices.end(launch)) > kLongestLatencyNs;
}

}  // namespace

void timeSteps(Profile& profile) {
  std::vector<Step>& steps = profile.steps;
  if (steps.empty()) return;
  // The first is that of all before the first step.
  std::vector<Ticks> completions = {latestOf(steps[0]).begin};
  for (const Step& step : steps) completions.push_back(latestOf(step).end);
  // The last step reaches as far as another would have begun. What is launched later is no part of the loop.
  const Ticks gap = usualGapBetween(steps);
  StepFinder finder(profile);
  SliceId firstWork = kNoSlice;
  for (const Track& track : profile.tracks) {
    forEachRequest(profile, track, [&](SliceId work, Request request) {
      if (firstWork == kNoSlice || profile.slices.start[work] < profile.slices.start[firstWork]) firstWork = work;
      const StepFinder::Place place = finder.placeOf(request);
      const size_t begun = static_cast<size_t>(place.step) + 1;
      if (begun < steps.size() || request.time < place.end + gap)
        completions[begun] = std::max(completions[begun], profile.slices.end(work));
    });
  }
  if (firstWork != kNoSlice && queuedBehindUnknownWork(profile, firstWork))
    completions[0] = std::max(completions[0], profile.slices.start[firstWork]);
  for (size_t step = 0; step < steps.size(); ++step) {
    completions[step + 1] = std::max(completions[step + 1], completions[step]);
    steps[step].elapsed = {completions[step], completions[step + 1]};
  }
}

}  // namespace opscope
