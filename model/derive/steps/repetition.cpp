#include "model/derive/steps/repetition.h"

#include <algorithm>

#include "model/derive/steps/loop.h"

namespace opscope {
namespace {

// The layers of a graph repeat within one launch.
bool liesInOneLaunch(const Tokens& tokens, const Loop& loop) {
  const auto launchOf = [&](const Segment& iteration) { return tokens.slices[iteration.begin]; };
  return std::ranges::adjacent_find(loop.iterations, {}, launchOf) != loop.iterations.end();
}

// Each step runs all layers. Where most named layers run in a single iteration, the iterations are the layers.
bool walksThroughLayers(const Profile& profile, const Tokens& tokens, const Loop& loop) {
  std::vector<uint8_t> isLayer(profile.ops.size());
  std::ranges::transform(profile.ops, isLayer.begin(), namesLayer);
  if (std::ranges::count(isLayer, 1) < std::ssize(loop.iterations) / 2) return false;
  std::vector<size_t> calls(profile.ops.size());
  for (const SliceId slice : tokens.slices) calls[profile.slices.op[slice]] += isLayer[profile.slices.op[slice]];
  const auto once = std::ranges::count(calls, 1);
  return once >= std::ssize(loop.iterations) / 2 &&
         once > std::ranges::count_if(calls, [](size_t count) { return count > 1; });
}

void addSteps(const Profile& profile, const Tokens& tokens, FoundSteps& found) {
  const std::optional<Loop> loop = findLoop(tokens);
  if (!loop || liesInOneLaunch(tokens, *loop) || walksThroughLayers(profile, tokens, *loop)) return;
  const SliceColumns& slices = profile.slices;
  // Without a prefill to tell it, the graph may be any model's.
  const bool phased = loop->decodes && !std::ranges::all_of(loop->iterations, &Segment::regular);
  for (const Segment& iteration : loop->iterations) {
    const SliceId first = tokens.slices[iteration.begin];
    Step step{.name = "Step", .range = slices.range(first), .slice = first, .irregular = !iteration.regular};
    if (phased) step.batch.phase = iteration.regular ? StepPhase::Decode : StepPhase::Prefill;
    if (&iteration != &loop->iterations.back()) {
      step.range.end = slices.start[tokens.slices[iteration.end]];
    } else {
      for (uint32_t at = iteration.begin; at < iteration.end; ++at) step.range.extend(slices.range(tokens.slices[at]));
    }
    found.steps.push_back(std::move(step));
  }
  if (found.anchor.empty()) found.anchor = profile.ops[tokens.ops[tokens.names[loop->anchor]]].name;
}

}  // namespace

FoundSteps stepsByRepetition(const Profile& profile) {
  FoundSteps found;
  // The blocks of one product repeat, and are no steps.
  if (!profile.tiles.empty()) return found;
  bool hasOperators = false;
  for (const Tokens& tokens : hostTokensOf(profile)) {
    hasOperators = hasOperators || tokens.hasOperators;
    addSteps(profile, tokens, found);
  }
  if (found.steps.empty() && !hasOperators) addSteps(profile, deviceTokensOf(profile), found);
  return found;
}

}  // namespace opscope
