#include <fmt/format.h>

#include "model/analysis/series/report_tables.h"
#include "model/analysis/steps/step_wording.h"
#include "model/tables/answers/ops_answer.h"
#include "model/tables/answers/summary_answer.h"
#include "model/tables/metric_columns.h"
#include "model/tables/summary_columns.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

constexpr Output kText = Output::Text;

std::string titled(std::string_view title, const TextTable& table) {
  return table.rows.empty() ? "" : fmt::format("\n{}\n{}", title, alignedText(table));
}

std::string classesText(const Profile& profile, const Summary& summary) {
  std::string text;
  for (const Section section : {Section::DeviceOps, Section::HostOps, Section::FrameworkOps}) {
    std::vector<OpRow> rows = summary.ops;
    std::erase_if(rows, [&](const OpRow& row) { return row.section != section; });
    const Breakdown breakdown = breakdownOf(profile, rows);
    const auto sharesText = [&](const std::string& title, const char* nameTitle, std::vector<Share> shares) {
      std::erase_if(shares, [](const Share& share) { return share.selfNs <= 0; });
      return titled(title, textTableOf(shareColumns(kText, profile, nameTitle, breakdown.selfNs), shares));
    };
    std::vector<Share> classes = breakdown.classes;
    classes.push_back({.name = "(of all these, rematerialised)", .selfNs = breakdown.rematerialisedNs.value_or(0)});
    classes.push_back({.name = "(of all these, off duty)", .selfNs = breakdown.offDutyNs.value_or(0)});
    text += sharesText(
        fmt::format("{} by class{}", titleOf(section), breakdown.guessedClasses ? ", guessed from names" : ""), "Class",
        classes);
    std::vector<Share> phases(breakdown.phaseNs.size());
    for (MeasureId id = 0; id < phases.size(); ++id)
      phases[id] = {.name = profile.measures[id].name, .selfNs = breakdown.phaseNs[id]};
    text += sharesText(fmt::format("{} by phase", titleOf(section)), "Phase", phases);
  }
  return text;
}

std::string threadsText(const Profile& profile, const ThreadBalance& balance) {
  return titled(fmt::format("Threads: the busiest works {} times the mean", formatSignificant(balance.imbalance)),
                textTableOf(threadColumns(kText, profile), balance.threads));
}

std::string reportText(const MetricReport& report, size_t top) {
  std::string text;
  for (const DistributionGroup& group : distributionsByUnit(report, {})) {
    const TextTable table = textTableOf(distributionColumns(kText), topOf(group.members, top));
    text += titled(titleOf(group.unit), table) + remainderText(group.members.size(), top);
  }
  const std::vector<const Counter*> ranked = rankedCounters(report, {});
  const TextTable counters = textTableOf(counterColumns(kText), topOf(ranked, top));
  return text + titled("Counters", counters) + remainderText(ranked.size(), top);
}

std::string stepsText(const Profile& profile, const StepReport& report) {
  if (profile.steps.empty()) return lacksSteps(profile) ? "  " + noStepsText(profile) + '\n' : "";
  std::string text;
  if (profile.stepSource != StepSource::Markers) text = "  " + stepCountText(profile, std::ssize(report.steps)) + '\n';
  for (const PhaseTimes& one : report.phases) {
    text += fmt::format("  {}: {}{}", countOf(one.count, stepNounOf(one.phase)), one.count > 1 ? "median " : "",
                        formatDuration(one.elapsed.p50Ns));
    if (one.count > 1)
      text += fmt::format(", from {} to {}", formatDuration(one.elapsed.minNs), formatDuration(one.elapsed.maxNs));
    if (const int64_t apart = std::ssize(report.steps) - report.steadyCount;
        apart > 0 && &one == &report.phases.back()) {
      const bool irregular = std::ranges::count(report.steps, StepTimes::Kind::Irregular, &StepTimes::kind) > 0;
      text += fmt::format("; {} more set apart as {}", apart,
                          irregular ? "irregular, warm-up or cut off" : "warm-up or cut off");
    }
    text += '\n';
  }
  return text;
}

std::string devicesText(const Profile& profile, const Summary& summary, size_t top) {
  const auto duty = dutyCycleOf(profile);
  const Roof roof = roofOf(profile);
  const std::optional<double> mfu = mfuOf(summary.work, roof);
  return titled(duty ? "Devices: duty cycle " + formatPercent(*duty) : "Devices",
                textTableOf(deviceColumns(kText, profile), deviceRows(profile, summary))) +
         (mfu ? fmt::format("  MFU: at least {}, with the {}\n", formatPercent(*mfu), printable(originText(roof)))
              : "") +
         titled("Graphs", textTableOf(graphColumns(kText, profile), topOf(profile.graphs, top))) +
         remainderText(profile.graphs.size(), top) +
         titled("Collectives", textTableOf(collectiveColumns(kText), summary.collectives)) +
         titled("Memory", textTableOf(memoryColumns(kText, profile), summary.memory));
}

std::string seriesText(const Profile& profile, const Summary& summary, size_t top) {
  if (!profile.hasTimeAxis() || top == 0) return {};
  return titled("Series", textTableOf(seriesColumns(kText, profile), topOf(summary.series, top))) +
         remainderText(summary.series.size(), top);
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

std::string findingsText(const std::vector<Finding>& findings) {
  std::string text = findings.empty() ? "\nNo findings.\n" : "\nFindings\n";
  for (const Finding& finding : findings) {
    text += fmt::format("  {} ({}{})\n    {}\n    {}\n", printable(finding.title), finding.id,
                        finding.costNs ? ", costs " + costText(finding) : "", printable(finding.text), finding.advice);
    if (finding.price) text += fmt::format("    {}\n", printable(finding.price->text));
  }
  return text;
}

std::string summaryText(const Profile& profile, const Summary& summary, size_t top) {
  const std::string text = headText(profile) + stepsText(profile, summary.steps) + findingsText(summary.findings);
  std::vector<OpRow> rows = summary.ops;
  rows.insert(rows.end(), summary.hostOps.begin(), summary.hostOps.end());
  return text + devicesText(profile, summary, top) + threadsText(profile, summary.threads) +
         classesText(profile, summary) + (profile.ops.empty() ? "" : opsText(profile, rows, {}, top)) +
         seriesText(profile, summary, top) + reportText(profile.report, top);
}

}  // namespace opscope
