#include <fmt/format.h>

#include "model/analysis/series/report_tables.h"
#include "model/tables/answers/summary_answer.h"
#include "model/tables/text_table.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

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
    text += titled(titleOf(group.unit), table) + remainderText(group.members.size(), top);
  }
  const std::vector<const Counter*> ranked = rankedCounters(report, {});
  TextTable counters{{{"Value", true}, {"Counter"}}};
  for (const Counter* one : topOf(ranked, top)) counters.rows.push_back({formatCount(one->value), one->name});
  return text + titled("Counters", counters) + remainderText(ranked.size(), top);
}

std::string findingsText(const std::vector<Finding>& findings) {
  std::string text = findings.empty() ? "\nNo findings.\n" : "\nFindings\n";
  for (const Finding& finding : findings) {
    text += fmt::format("  {} ({}{})\n    {}\n    {}\n", printable(finding.title), finding.id,
                        finding.costNs ? ", costs " + formatDuration(*finding.costNs) : "", printable(finding.text),
                        finding.advice);
  }
  return text;
}

std::string stepsText(const StepReport& report) {
  if (!report.steady) return {};
  const int64_t apart = std::ssize(report.steps) - report.steadyCount;
  return fmt::format("  {}: median {}, from {} to {}{}\n", countOf(report.steadyCount, "step"),
                     formatDuration(report.steady->p50Ns), formatDuration(report.steady->minNs),
                     formatDuration(report.steady->maxNs),
                     apart > 0 ? fmt::format("; {} more set apart as warm-up or cut off", apart) : "");
}

std::string devicesText(const Profile& profile, const Summary& summary) {
  TextTable devices{{{"Device"},
                     {"Span", true},
                     {"Busy", true},
                     {"Compute", true},
                     {"Exposed comm", true},
                     {"Copies", true},
                     {"Idle", true}}};
  for (const DeviceActivity& one : summary.devices) {
    const DeviceTimes& times = one.times;
    devices.rows.push_back({profile.devices[one.device].name, formatDuration(times.spanNs),
                            formatPercent(times.busyShare()), formatDuration(times.computeNs),
                            formatDuration(times.exposedCommNs()), formatDuration(times.copyNs),
                            formatDuration(times.idleNs)});
  }
  const auto rate = [](std::optional<double> value) { return value ? formatValue(*value, Unit::BytesPerSecond) : "-"; };
  TextTable collectives{{{"Kind"},
                         {"Group"},
                         {"Calls", true},
                         {"Bytes", true},
                         {"Time", true},
                         {"Exposed", true},
                         {"Algorithm", true},
                         {"Bus", true}}};
  for (const CollectiveRow& row : summary.collectives) {
    collectives.rows.push_back({std::string(idOf(row.kind)), row.group.empty() ? "-" : row.group,
                                formatCount(row.calls), row.bytes > 0 ? formatBytes(row.bytes) : "-",
                                formatDuration(row.ns), formatDuration(row.exposedNs),
                                rate(row.algorithmBytesPerSecond()), rate(row.busBytesPerSecond())});
  }
  TextTable memory{{{"Peak", true}, {"At", true}, {"Memory"}, {"Running"}}};
  for (const MemoryPeak& peak : summary.memory) {
    memory.rows.push_back(
        {formatBytes(peak.peak.value), formatDuration(profile.clock.toNs(peak.peak.time)),
         profile.series[peak.series].name,
         peak.running.empty() ? "" : truncated(shortName(profile.ops[*peak.running[0].op].name), 60)});
  }
  const auto duty = dutyCycleOf(profile);
  return titled(duty ? "Devices: duty cycle " + formatPercent(*duty) : "Devices", devices) +
         titled("Collectives", collectives) + titled("Memory", memory);
}

std::string headText(const Profile& profile) {
  std::string text = fmt::format("{}\n  {}", printable(profile.file), profile.format);
  if (profile.hasTimeAxis()) text += ", " + formatDuration(profile.clock.toNs(profile.duration));
  if (profile.hasTimeline()) {
    text += fmt::format(", {} on {}", countOf(static_cast<int64_t>(profile.slices.size()), "slice"),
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
  const std::string text = headText(profile) + stepsText(summary.steps) + findingsText(summary.findings);
  TextTable series{{{"Min", true}, {"Max", true}, {"Samples", true}, {"Series"}}};
  for (const SeriesSummary& one : topOf(summary.series, top)) {
    if (!profile.hasTimeAxis()) break;
    const Unit unit = one.series->unit;
    series.rows.push_back({one.codes ? formatCode(one.codes->first, unit) : formatValue(one.min, unit),
                           one.codes ? formatCode(one.codes->second, unit) : formatValue(one.max, unit),
                           formatCount(one.count), one.series->name});
  }
  std::vector<OpRow> rows = summary.ops;
  rows.insert(rows.end(), summary.hostOps.begin(), summary.hostOps.end());
  return text + devicesText(profile, summary) + threadsText(profile, summary.threads) + classesText(profile, summary) +
         (profile.ops.empty() ? "" : opTablesText(profile, rows, GroupBy::Name, top)) + titled("Series", series) +
         (series.rows.empty() ? "" : remainderText(summary.series.size(), top)) + reportText(profile.report, top);
}

}  // namespace opscope::cli
