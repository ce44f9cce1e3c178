#include "model/analysis/steps/steps.h"

#include <algorithm>
#include <array>
#include <map>

#include "model/profile/intervals.h"

namespace opscope {
namespace {

using Kind = StepTimes::Kind;

// By the index of the step.
std::vector<double> deviceTimesOf(const Profile& profile) {
  std::map<DeviceId, std::vector<std::vector<TimeRange>>> work;
  for (const Track& track : profile.tracks) {
    if (!track.device || !track.sections.contains(Section::DeviceOps)) continue;
    auto& bySteps = work.try_emplace(*track.device, profile.steps.size()).first->second;
    for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
      if (profile.opOf(slice).activity == Activity::None) continue;
      const Ticks time = launchTimeOf(profile, slice);
      const auto after =
          std::ranges::upper_bound(profile.steps, time, {}, [](const Step& step) { return step.range.begin; });
      if (after == profile.steps.begin() || time >= after[-1].range.end) continue;
      bySteps[static_cast<size_t>(after - profile.steps.begin()) - 1].push_back(profile.slices.range(slice));
    }
  }
  std::vector<double> times(profile.steps.size());
  for (auto& [device, bySteps] : work) {
    for (size_t step = 0; step < times.size(); ++step) {
      times[step] += profile.clock.toNs(IntervalUnion(bySteps[step]).length()) / static_cast<double>(work.size());
    }
  }
  return times;
}

}  // namespace

double medianOf(std::vector<double> values) {
  const auto middle = values.begin() + ((std::ssize(values) - 1) / 2);
  std::ranges::nth_element(values, middle);
  return values.size() % 2 == 1 ? *middle : (*middle + *std::min_element(middle + 1, values.end())) / 2;
}

std::vector<Kind> stepKindsOf(std::span<const double> lengths) {
  std::vector<Kind> kinds(lengths.size(), Kind::Steady);
  if (lengths.size() < 3) return kinds;
  // Against the lower median, or one very long step of two would make a normal last one look cut off.
  std::vector<double> earlier(lengths.begin(), lengths.end() - 1);
  std::ranges::sort(earlier);
  if (lengths.back() * 10 < earlier[(earlier.size() - 1) / 2]) {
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

EnumNames<StepTimes::Kind> namesOf(StepTimes::Kind /*any*/) {
  using enum StepTimes::Kind;
  static constexpr auto kNames = std::to_array<EnumName<StepTimes::Kind>>(
      {{Steady, "steady", "Steady"}, {WarmUp, "warm-up", "Warm-up"}, {Stub, "stub", "Stub"}});
  return kNames;
}

StepReport stepReport(const Profile& profile, const Scope& scope) {
  StepReport report;
  if (profile.steps.empty()) return report;
  std::vector<double> lengths;
  lengths.reserve(profile.steps.size());
  for (const Step& step : profile.steps) lengths.push_back(profile.clock.toNs(step.range.length()));
  const std::vector<Kind> kinds = stepKindsOf(lengths);
  const std::vector<double> deviceNs = deviceTimesOf(profile);
  std::vector<Ticks> steady;
  for (size_t index = 0; index < profile.steps.size(); ++index) {
    const Step& step = profile.steps[index];
    if (!step.range.liesIn(scope.rangeIn(profile))) continue;
    report.steps.push_back({&step, kinds[index], lengths[index], deviceNs[index]});
    report.sumNs += lengths[index];
    if (kinds[index] == Kind::Steady) steady.push_back(step.range.length());
  }
  report.steadyCount = std::ssize(steady);
  if (steady.empty()) return report;
  report.steady = spreadOf(steady, profile.clock);
  report.steady->p50Ns = medianOf({steady.begin(), steady.end()}) / static_cast<double>(profile.clock.ticksPerNs);
  return report;
}

}  // namespace opscope
