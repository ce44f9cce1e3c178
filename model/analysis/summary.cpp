#include "model/analysis/summary.h"

#include <algorithm>

namespace opscope {

Summary summarise(const Profile& profile, const Scope& scope) {
  Summary summary;
  summary.ops = opStatistics(profile, scope, {profile.mainSections, GroupBy::Name, false});
  if (profile.sections.contains(Section::FrameworkOps) && !profile.mainSections.contains(Section::FrameworkOps)) {
    summary.hostOps = opStatistics(profile, scope, {{Section::FrameworkOps}, GroupBy::Name, false});
  }
  summary.breakdown = breakdownOf(profile, summary.ops);
  summary.threads = threadBalance(profile, scope);
  summary.devices = deviceActivity(profile, scope);

  const TimeRange range = scope.rangeIn(profile);
  std::vector<Ticks> stepLengths;
  for (const Step& step : profile.steps) {
    const TimeRange inside = step.range.clippedTo(range);
    if (inside.length() == 0 && inside != step.range) continue;
    summary.steps.push_back(step);
    stepLengths.push_back(step.range.length());
  }
  if (!stepLengths.empty()) summary.stepSpread = spreadOf(stepLengths, profile.clock);

  for (const Series& series : profile.series) {
    const std::span<const Sample> inside(std::ranges::lower_bound(series.samples, range.begin, {}, &Sample::time),
                                         std::ranges::upper_bound(series.samples, range.end, {}, &Sample::time));
    if (inside.empty()) continue;
    const auto [lowest, highest] = std::ranges::minmax(inside, {}, &Sample::value);
    summary.series.push_back({&series, static_cast<int64_t>(inside.size()), lowest.value, highest.value});
  }
  return summary;
}

}  // namespace opscope
