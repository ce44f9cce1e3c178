#include "model/analysis/summary.h"

#include <algorithm>

#include "model/analysis/series_levels.h"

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
    const std::span<const Sample> inside = samplesWithin(series, range);
    if (inside.empty()) continue;
    const auto [lowest, highest] = std::ranges::minmax(inside, {}, &Sample::value);
    summary.series.push_back({&series, static_cast<int64_t>(inside.size()), lowest.value, highest.value});
    if (series.codes.empty() || series.unit != Unit::Bitfield) continue;
    const auto [least, most] =
        std::ranges::minmax(std::span(series.codes).subspan(inside.data() - series.samples.data(), inside.size()));
    summary.series.back().codes = {least, most};
  }
  return summary;
}

}  // namespace opscope
