#include <fmt/format.h>

#include "app/cli/summary_output.h"
#include "model/analysis/report_tables.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/table.h"

namespace opscope::cli {
namespace {

std::string titled(std::string_view title, const TextTable& table) {
  return table.rows.empty() ? "" : fmt::format("\n{}\n{}", title, alignedText(table));
}

std::string classesText(const Profile& profile, const Summary& summary) {
  std::string text;
  for (const Section section : {Section::DeviceOps, Section::HostOps, Section::FrameworkOps}) {
    std::vector<OpRow> rows = summary.ops;
    std::erase_if(rows, [&](const OpRow& row) { return row.section != section; });
    const Breakdown breakdown = breakdownOf(profile, rows);
    TextTable table{{{"Self", true}, {"Share", true}, {"Class"}}};
    const auto add = [&](double selfNs, const std::string& name) {
      if (selfNs > 0)
        table.rows.push_back({profile.clock.format(selfNs), formatPercent(selfNs / breakdown.selfNs), name});
    };
    for (const Share& share : breakdown.classes) add(share.selfNs, share.name);
    add(breakdown.rematerialisedNs.value_or(0), "(of all these, rematerialised)");
    add(breakdown.offDutyNs.value_or(0), "(of all these, off duty)");
    text += titled(
        fmt::format("{} by class{}", titleOf(section), breakdown.guessedClasses ? ", guessed from names" : ""), table);
    table = {{{"Self", true}, {"Share", true}, {"Phase"}}};
    for (MeasureId id = 0; id < breakdown.phaseNs.size(); ++id) add(breakdown.phaseNs[id], profile.measures[id].name);
    text += titled(fmt::format("{} by phase", titleOf(section)), table);
  }
  return text;
}

std::string threadsText(const Profile& profile, const ThreadBalance& balance) {
  TextTable table{{{"Thread"}, {"Blocks", true}, {"Pack", true}, {"Wait", true}, {"Kernel", true}, {"Idle", true}}};
  for (const ThreadTimes& thread : balance.threads) {
    table.rows.push_back({profile.tracks[thread.track].name, formatCount(thread.blocks), formatDuration(thread.packNs),
                          formatDuration(thread.waitNs), formatDuration(thread.kernelNs),
                          formatDuration(thread.idleNs)});
  }
  return titled(fmt::format("Threads: the busiest works {} times the mean", formatSignificant(balance.imbalance)),
                table);
}

std::string reportText(const MetricReport& report, size_t top) {
  std::string text;
  for (const DistributionGroup& group : distributionsByUnit(report, {})) {
    const auto shown = [&](std::optional<double> value) { return value ? formatValue(*value, group.unit) : "-"; };
    TextTable table{{{"Sum", true}, {"Samples", true}, {"p50", true}, {"p99", true}, {"Metric"}}};
    for (const Distribution* one : topOf(group.members, top)) {
      table.rows.push_back({one->accumulator ? shown(one->accumulator->value) : "-", formatCount(one->totalSamples),
                            shown(one->valueAt(50)), shown(one->valueAt(99)), one->name});
    }
    text += titled(quantityOf(group.unit), table) + remainderText(group.members.size(), top);
  }
  const std::vector<const Counter*> ranked = rankedCounters(report, {});
  TextTable counters{{{"Value", true}, {"Counter"}}};
  for (const Counter* one : topOf(ranked, top)) counters.rows.push_back({formatCount(one->value), one->name});
  return text + titled("Counters", counters) + remainderText(ranked.size(), top);
}

std::string headText(const Profile& profile) {
  std::string text = fmt::format("{}\n  {}", printable(profile.file), profile.format);
  if (profile.hasTimeline()) {
    text += fmt::format(", {}, {} on {}", formatDuration(profile.clock.toNs(profile.duration)),
                        countOf(static_cast<int64_t>(profile.slices.size()), "slice"),
                        countOf(std::ssize(profile.tracks), "track"));
  }
  if (profile.executions > 0) text += ", " + countOf(profile.executions, "execution");
  if (!profile.report.dumps.empty()) text += ", the last of " + countOf(std::ssize(profile.report.dumps), "dump");
  text += '\n';
  for (const Property& fact : profile.facts) text += fmt::format("  {}: {}\n", fact.name, printable(fact.value));
  for (const Total& total : profile.totals) {
    text += fmt::format("  {}: {}{}\n", printable(total.name), formatValue(total.value, total.unit),
                        total.perExecution ? " per execution" : "");
  }
  for (const RoleTotal& total : roleTotalsOf(profile.report)) {
    text +=
        fmt::format("  {}: {} in {}\n", titleOf(total.role), formatDuration(total.ns), countOf(total.samples, "call"));
  }
  return text;
}

}  // namespace

std::string summaryText(const Profile& profile, const Summary& summary, size_t top) {
  std::string text = headText(profile);
  if (const auto& steps = summary.stepSpread) {
    text += fmt::format("  {}: median {}, from {} to {}\n", countOf(std::ssize(summary.steps), "step"),
                        formatDuration(steps->p50Ns), formatDuration(steps->minNs), formatDuration(steps->maxNs));
  }
  TextTable devices{{{"Device"},
                     {"Span", true},
                     {"Busy", true},
                     {"Idle", true},
                     {"Compute", true},
                     {"Comm", true},
                     {"Overlap", true}}};
  for (const auto& [device, times] : summary.devices) {
    devices.rows.push_back({profile.devices[device].name, formatDuration(times.spanNs),
                            formatPercent(times.busyShare()), formatDuration(times.idleNs),
                            formatDuration(times.computeNs), formatDuration(times.commNs),
                            formatDuration(times.overlapNs)});
  }
  TextTable series{{{"Min", true}, {"Max", true}, {"Samples", true}, {"Series"}}};
  for (const SeriesSummary& one : topOf(summary.series, top)) {
    if (!profile.hasTimeline()) break;
    const Unit unit = one.series->unit;
    series.rows.push_back({one.codes ? formatCode(one.codes->first, unit) : formatValue(one.min, unit),
                           one.codes ? formatCode(one.codes->second, unit) : formatValue(one.max, unit),
                           formatCount(one.count), one.series->name});
  }
  std::vector<OpRow> rows = summary.ops;
  rows.insert(rows.end(), summary.hostOps.begin(), summary.hostOps.end());
  return text + titled("Devices", devices) + threadsText(profile, summary.threads) + classesText(profile, summary) +
         (profile.ops.empty() ? "" : opTablesText(profile, rows, GroupBy::Name, top)) + titled("Series", series) +
         (series.rows.empty() ? "" : remainderText(summary.series.size(), top)) + reportText(profile.report, top);
}

}  // namespace opscope::cli
