#include "model/analysis/steps/utilisation.h"

#include <algorithm>
#include <vector>

#include "model/analysis/ops/roofline.h"
#include "model/derive/steps/step_finder.h"

namespace opscope {

StepWork stepWorkOf(const Profile& profile, const StepReport& steps, size_t devices) {
  StepWork work;
  if (!steps.steady || !hasCosts(profile)) return work;
  std::vector<bool> counts(profile.steps.size());
  for (const StepTimes& one : steps.steps) {
    if (one.kind != StepTimes::Kind::Steady) continue;
    counts[static_cast<size_t>(one.step - profile.steps.data())] = true;
    work.availableNs += one.elapsedNs * static_cast<double>(std::max<size_t>(devices, 1));
  }

  StepFinder finder(profile);
  Attribution passes(profile, GroupBy::Pass);
  const bool recomputes =
      !profile.recomputations.empty() || std::ranges::any_of(profile.capturedCalls, &CapturedCall::recomputed);
  double costedTime = 0;
  double wholeTime = 0;
  auto estimate = profile.estimates.begin();
  const auto add = [&](SliceId slice, Request request) {
    const Op& op = profile.opOf(slice);
    while (estimate != profile.estimates.end() && estimate->slice < slice) ++estimate;
    const std::optional<OpCost> cost =
        estimate != profile.estimates.end() && estimate->slice == slice ? estimate->cost : op.origin().cost;
    const bool costed = cost && !cost->incidental && op.opClass != OpClass::Copy;
    if ((!costed && !EnumSet{OpClass::Matmul, OpClass::Conv, OpClass::Attention}.contains(op.opClass)) ||
        op.traits.contains(Trait::HasInnerOps))
      return;
    const StepFinder::Place place = finder.placeOf(request);
    if (place.step < 0 || request.time >= place.end || !counts[static_cast<size_t>(place.step)]) return;
    wholeTime += static_cast<double>(profile.slices.self[slice]);
    if (!costed) return;
    costedTime += static_cast<double>(profile.slices.self[slice]);
    if (!op.traits.contains(Trait::Rematerialised) && !(recomputes && passes.of(slice).pass == Pass::Recompute))
      work.flops[cost->format] += cost->flops;
  };
  for (const Track& track : profile.tracks) forEachRequest(profile, track, add);
  work.costedShare = wholeTime > 0 ? costedTime / wholeTime : 0;
  return work;
}

std::optional<double> mfuOf(const StepWork& work, const Roof& roof) {
  constexpr double kLeastKnownShare = 0.5;
  double seconds = 0;
  double flops = 0;
  double withPeak = 0;
  for (const NumberFormat format : kNumberFormats) {
    flops += work.flops[format];
    if (roof.flopsPerSecond[format] == 0) continue;
    withPeak += work.flops[format];
    seconds += work.flops[format] / roof.flopsPerSecond[format];
  }
  if (seconds == 0 || work.availableNs <= 0 || work.costedShare * withPeak < kLeastKnownShare * flops)
    return std::nullopt;
  return seconds * 1e9 / work.availableNs;
}

}  // namespace opscope
