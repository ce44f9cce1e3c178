#include "model/analysis/steps/steps.h"

#include <algorithm>
#include <array>
#include <map>

#include "model/derive/steps/step_finder.h"
#include "model/profile/intervals.h"

namespace opscope {
namespace {

using Kind = StepTimes::Kind;

// By the index of the step.
std::vector<double> deviceTimesOf(const Profile& profile) {
  std::map<DeviceId, std::vector<std::vector<TimeRange>>> work;
  StepFinder finder(profile);
  for (const Track& track : profile.tracks) {
    if (!track.device || !track.sections.contains(Section::DeviceOps)) continue;
    auto& bySteps = work.try_emplace(*track.device, profile.steps.size()).first->second;
    forEachRequest(profile, track, [&](SliceId slice, Request request) {
      const StepFinder::Place place = finder.placeOf(request);
      if (place.step >= 0 && request.time < place.end)
        bySteps[static_cast<size_t>(place.step)].push_back(profile.slices.range(slice));
    });
  }
  std::vector<double> times(profile.steps.size());
  for (auto& [device, bySteps] : work) {
    for (size_t step = 0; step < times.size(); ++step) {
      times[step] += profile.clock.toNs(IntervalUnion(bySteps[step]).length()) / static_cast<double>(work.size());
    }
  }
  return times;
}

std::vector<Kind> kindsByLength(std::span<const double> lengths, bool mayBeCutOff) {
  std::vector<Kind> kinds(lengths.size(), Kind::Steady);
  if (lengths.size() < 3) return kinds;
  // Against the lower median, or one very long step of two would make a normal last one look cut off.
  std::vector<double> earlier(lengths.begin(), lengths.end() - 1);
  std::ranges::sort(earlier);
  if (mayBeCutOff && lengths.back() * 10 < earlier[(earlier.size() - 1) / 2]) {
    kinds.back() = Kind::Stub;
    lengths = lengths.first(lengths.size() - 1);
  }
  std::vector<double> later(lengths.begin() + 1, lengths.end());
  std::ranges::sort(later);
  const double typical = later[(later.size() - 1) / 2];
  size_t slow = 0;
  while (lengths.size() > 2 && (slow + 1) * 2 <= lengths.size() && lengths[slow] > 1.5 * typical) ++slow;
  // A first step like later ones, as where every fourth updates the weights, is no warm-up.
  const auto likeFirst = [&](double length) {
    return length > 1.5 * typical && std::abs((length / lengths[0]) - 1) < 0.1;
  };
  if (std::ranges::none_of(lengths.subspan(slow), likeFirst)) std::fill_n(kinds.begin(), slow, Kind::WarmUp);
  return kinds;
}

// `lengths` must not be empty.
Spread spreadWithMedian(std::vector<Ticks> lengths, const Clock& clock) {
  Spread spread = spreadOf(lengths, clock);
  spread.p50Ns = medianOf({lengths.begin(), lengths.end()}) / static_cast<double>(clock.ticksPerNs);
  return spread;
}

void addSpreads(const Clock& clock, StepReport& report) {
  std::map<StepPhase, std::vector<Ticks>> phases;
  std::vector<Ticks> steady;
  std::vector<double> markerNs;
  for (const StepTimes& one : report.steps) {
    if (one.kind != Kind::Steady) continue;
    phases[one.step->batch.phase].push_back(steady.emplace_back(one.step->elapsed.length()));
    markerNs.push_back(one.ns);
  }
  if (steady.empty()) return;
  report.steadyCount = std::ssize(steady);
  report.steady = spreadWithMedian(std::move(steady), clock);
  report.medianMarkerNs = medianOf(std::move(markerNs));
  for (const auto& [phase, lengths] : phases)
    report.phases.push_back({phase, std::ssize(lengths), spreadWithMedian(lengths, clock)});
  std::ranges::stable_sort(report.phases, std::greater(), &PhaseTimes::count);
}

}  // namespace

double medianOf(std::vector<double> values) {
  const auto middle = values.begin() + ((std::ssize(values) - 1) / 2);
  std::ranges::nth_element(values, middle);
  return values.size() % 2 == 1 ? *middle : (*middle + *std::min_element(middle + 1, values.end())) / 2;
}

std::vector<double> allowancesOf(std::span<const Step* const> steps) {
  std::vector<double> tokens(steps.size());
  std::ranges::transform(steps, tokens.begin(), [](const Step* step) {
    return static_cast<double>(step->batch.tokens > 0 ? step->batch.tokens : step->batch.requests);
  });
  const double median = tokens.empty() ? 0 : medianOf(tokens);
  for (double& count : tokens) count = median > 0 ? std::max(count / median, 1.0) : 1;
  return tokens;
}

std::vector<Kind> stepKindsOf(std::span<const Step> steps) {
  std::vector<Kind> kinds(steps.size(), Kind::Irregular);
  std::map<StepPhase, std::vector<const Step*>> phases;
  for (const Step& step : steps) {
    if (!step.irregular) phases[step.batch.phase].push_back(&step);
  }
  for (const auto& [phase, members] : phases) {
    std::vector<double> lengths = allowancesOf(members);
    for (size_t at = 0; at < members.size(); ++at)
      lengths[at] = static_cast<double>(members[at]->elapsed.length()) / lengths[at];
    // A short prefill has a short prompt.
    const bool mayBeCutOff =
        members.back() == &steps.back() && phase != StepPhase::Prefill && phase != StepPhase::Mixed;
    const std::vector<Kind> own = kindsByLength(lengths, mayBeCutOff);
    for (size_t at = 0; at < members.size(); ++at) kinds[static_cast<size_t>(members[at] - steps.data())] = own[at];
  }
  return kinds;
}

EnumNames<StepTimes::Kind> namesOf(StepTimes::Kind /*any*/) {
  using enum StepTimes::Kind;
  static constexpr auto kNames = std::to_array<EnumName<StepTimes::Kind>>({{Steady, "steady", "Steady"},
                                                                           {WarmUp, "warm-up", "Warm-up"},
                                                                           {Stub, "stub", "Stub"},
                                                                           {Irregular, "irregular", "Irregular"}});
  return kNames;
}

StepReport stepReport(const Profile& profile, const Scope& scope) {
  StepReport report;
  if (profile.steps.empty()) return report;
  const std::vector<Kind> kinds = stepKindsOf(profile.steps);
  const std::vector<double> deviceNs = deviceTimesOf(profile);
  for (size_t index = 0; index < profile.steps.size(); ++index) {
    const Step& step = profile.steps[index];
    if (!step.range.liesIn(scope.rangeIn(profile))) continue;
    report.steps.push_back({.step = &step,
                            .kind = kinds[index],
                            .ns = profile.clock.toNs(step.range.length()),
                            .elapsedNs = profile.clock.toNs(step.elapsed.length()),
                            .deviceNs = deviceNs[index]});
    report.sumNs += report.steps.back().elapsedNs;
  }
  addSpreads(profile.clock, report);
  return report;
}

}  // namespace opscope
