#include "model/analysis/summary/summary.h"

#include <algorithm>

#include "model/analysis/findings/rules.h"
#include "model/analysis/series/series_levels.h"
#include "model/base/parallel.h"

namespace opscope {

namespace {

void addActivity(const Profile& profile, const Scope& scope, Summary& summary) {
  summary.threads = threadBalance(profile, scope);
  summary.devices = deviceActivity(profile, scope);
  if (summary.devices.empty() && profile.slices.size() > 0 && profile.tiles.empty())
    summary.host = hostActivity(profile, scope);
  summary.collectives =
      collectiveRows(profile, scope, summary.host ? std::span(&*summary.host, 1) : std::span(summary.devices));
  if (profile.hasTimeline() && !profile.series.empty()) {
    summary.throttling =
        throttlingOf(profile, scope.range ? deviceActivity(profile) : summary.devices, scope.rangeIn(profile));
  }
}

void addSeries(const Profile& profile, const Scope& scope, Summary& summary) {
  const TimeRange range = scope.rangeIn(profile);
  summary.memory = memoryPeaks(profile, scope);
  summary.heaps = heapSummaries(profile, scope);
  for (const Series& series : profile.series) {
    const std::span<const Sample> inside = samplesWithin(series, range);
    if (!inside.empty()) summary.series.push_back(summaryOf(series, inside));
  }
}

}  // namespace

SeriesSummary summaryOf(const Series& series, std::span<const Sample> samples) {
  const auto [lowest, highest] = std::ranges::minmax(samples, {}, &Sample::value);
  SeriesSummary summary{&series, std::ssize(samples), lowest.value, highest.value};
  for (const Sample& sample : samples) summary.mean += sample.value / static_cast<double>(samples.size());
  if (series.codes.empty() || series.unit != Unit::Bitfield) return summary;
  const auto [least, most] =
      std::ranges::minmax(std::span(series.codes).subspan(samples.data() - series.samples.data(), samples.size()));
  summary.codes = {least, most};
  return summary;
}

void summariseOps(const Profile& profile, const Scope& scope, Summary& summary) {
  summary.ops = opStatistics(profile, scope, {profile.mainSections, GroupBy::Name, false});
  if (profile.sections.contains(Section::FrameworkOps) && !profile.mainSections.contains(Section::FrameworkOps)) {
    summary.hostOps = opStatistics(profile, scope, {{Section::FrameworkOps}, GroupBy::Name, false});
  }
  summary.breakdown = breakdownOf(profile, summary.ops);
  // The host's wait for a device only repeats the device's time, so it is not the top op.
  const auto top = std::ranges::find_if(
      summary.ops, [&](const OpRow& row) { return !profile.ops[row.op].traits.contains(Trait::Sync); });
  if (top != summary.ops.end() && top->side == Side::Device) std::rotate(summary.ops.begin(), top, top + 1);
}

Summary summarise(const Profile& profile, const Scope& scope) {
  Summary summary;
  const Scope all = scope.unfiltered();
  std::optional<IdleJudge> idle;
  inParallel({[&] { idle.emplace(profile, all); }, [&] { summariseOps(profile, scope, summary); },
              [&] { addActivity(profile, all, summary); }, [&] { addSeries(profile, all, summary); },
              [&] { summary.steps = stepReport(profile, all); }});
  const Breakdown whole =
      scope.filter.empty()
          ? summary.breakdown
          : breakdownOf(profile, opStatistics(profile, all, {profile.mainSections, GroupBy::Name, false}));
  IdleJudge idleOfFindings = *idle;
  inParallel(
      {[&] {
         summary.findings =
             rules::applyAll({profile, all, summary, whole, JudgedTime(profile, all, summary), idleOfFindings});
       },
       [&] { summary.idle = summary.devices.empty() ? std::nullopt : std::optional(idle->timesOf(summary.devices)); },
       [&] { summary.work = stepWorkOf(profile, summary.steps, summary.devices.size()); }});
  return summary;
}

}  // namespace opscope
