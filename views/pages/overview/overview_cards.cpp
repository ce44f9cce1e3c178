#include "views/pages/overview/overview_cards.h"

#include "model/analysis/steps/step_wording.h"
#include "model/digest/ranks/run.h"
#include "model/session/load.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/cards/time_cards.h"
#include "views/pages/metrics/memory_card.h"
#include "views/pages/metrics/plot_card.h"
#include "views/pages/metrics/report_cards.h"
#include "views/pages/overview/findings_card.h"
#include "views/pages/overview/table_cards.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

// "Chrome trace JSON · 2 × NVIDIA A100 · rank 0 of 2"
Card whatRanCard(const Profile& profile, const Summary& summary) {
  QStringList parts = {qt(formatTitleOf(profile))};
  std::map<std::string, int> models;
  for (const DeviceActivity& one : summary.devices) {
    const Device& device = profile.devices[one.device];
    const std::string_view name = afterLast(device.name, ": ");  // In a job, its rank comes first.
    ++models[device.model.empty() ? std::string(name.substr(0, name.find(' '))) : device.model];
  }
  for (const auto& [model, count] : models) parts << (count > 1 ? QString("%1 × ").arg(count) : "") + lineOf(model);
  if (summary.host) parts << "no device work recorded";
  constexpr size_t kLongestFact = 24;  // A longer one would crowd the line.
  for (const Property& fact : profile.facts) {
    if (fact.name != "Device" && fact.value.size() <= kLongestFact && !models.contains(fact.value))
      parts << qt(fact.name).toLower() + ' ' + lineOf(fact.value);
  }
  if (!stepOriginText(profile).empty()) parts << lineOf(stepCountText(profile, std::ssize(profile.steps)));
  return paragraphCard({}, parts.join(" · "));
}

QString shown(double ns) { return qt(formatDuration(ns)); }

Headline stepHeadline(const Profile& profile, const PhaseTimes& steps) {
  QString title = qt((steps.count > 1 ? "median " : "") + stepNounOf(steps.phase));
  title[0] = title[0].toUpper();
  if (profile.stepSource == StepSource::Repetition) title += ", inferred";
  const Spread& times = steps.elapsed;
  return {title, shown(times.p50Ns),
          steps.count > 1
              ? QString("%1 to %2, n = %3").arg(shown(times.minNs), shown(times.maxNs), qt(formatCount(steps.count)))
              : "the only one",
          "From the completion of one step to that of the next, device work included\nWarm-up, irregular and cut-off "
          "steps are left out"};
}

// Without a steady step.
Card warningsCard(std::span<const std::string> warnings) {
  constexpr size_t kMostShown = 3;
  constexpr size_t kLongest = 400;
  QStringList texts;
  for (const std::string& warning : warnings.last(std::min(warnings.size(), kMostShown)))
    texts << qt(truncated(printable(warning), kLongest));
  return paragraphCard("Warnings", texts.join(' '));
}

Headline timeHeadline(const Profile& profile, const Scope& scope, const Summary& summary) {
  if (profile.hasTimeAxis()) {
    return {"Wall time", shown(profile.clock.toNs(scope.rangeIn(profile).length())),
            profile.steps.empty() ? "no steps" : "no steady step"};
  }
  if (profile.executions == 0)
    return {"In ops", qt(profile.clock.format(summary.breakdown.selfNs)), "over all threads"};
  return {"In one execution", shown(summary.breakdown.selfNs / static_cast<double>(profile.executions)),
          "the mean of " + qt(formatCount(profile.executions)), "The sum of the ops' mean times"};
}

std::vector<Headline> headlinesOf(const Profile& profile, const Scope& scope, const Summary& summary) {
  if (!profile.report.empty()) return roleHeadlines(profile.report);
  std::vector<Headline> headlines;
  headlines.reserve(summary.steps.phases.size());
  for (const PhaseTimes& steps : summary.steps.phases) headlines.push_back(stepHeadline(profile, steps));
  if (headlines.empty()) headlines.push_back(timeHeadline(profile, scope, summary));
  if (const DeviceTimes times = sumOf(summary.devices); times.spanNs > 0) {
    headlines.push_back({"Device busy", qt(formatPercent(times.busyShare())), "of its first to last work",
                         "The share in which any of its streams works"});
  }
  const Roof roof = roofOf(profile);
  if (const auto mfu = mfuOf(summary.work, roof)) {
    headlines.push_back({"MFU, at least", qt(formatPercent(*mfu)),
                         *mfu > 1 ? "the peak or the cost is wrong" : lineOf(originText(roof, *roof.computeOrigin)),
                         "The time that the steady steps' products, convolutions and attention would take at the peak, "
                         "over their elapsed time\nRecomputation and ops without a cost do not count"});
  }
  if (const auto duty = dutyCycleOf(profile); duty && !scope.range) {
    headlines.push_back({"Duty cycle", qt(formatPercent(*duty)), "of the programs' span",
                         "As XProf has it: infeed, outfeed and host transfers are off duty"});
  }
  if (summary.threads.threads.size() > 1) {
    headlines.push_back({"Busiest thread", qt(formatSignificant(summary.threads.imbalance)) + "×",
                         "the mean of " + qt(countOf(std::ssize(summary.threads.threads), "thread"))});
  }
  if (!summary.memory.empty()) {
    headlines.push_back({"Peak memory", qt(formatBytes(summary.memory[0].peak.value)),
                         lineOf(profile.series[summary.memory[0].series].name)});
  }
  if (!summary.ops.empty() && profile.clock.kind == Clock::Kind::Time) {
    headlines.push_back(
        {"Calls", qt(formatCount(summary.breakdown.calls)), "of " + qt(countOf(std::ssize(summary.ops), "op"))});
  }
  return headlines;
}

// Host and device time are never added, so the tables are of the first section that has calls.
void addOpCards(const Profile& profile, const Summary& summary, Cards& cards) {
  if (summary.ops.empty()) return;
  std::vector<OpRow> rows = summary.ops;
  const Section first = std::ranges::min(rows, {}, &OpRow::section).section;
  if (first == Section::Untimed) return;
  std::erase_if(rows, [&](const OpRow& row) { return row.section != first; });
  const Breakdown breakdown = breakdownOf(profile, rows);
  if (std::ranges::any_of(summary.operators, &OpRow::owned))
    cards.push_back(topOpsCard(profile, summary.operators, breakdown, GroupBy::Operator));
  cards.push_back(topOpsCard(profile, rows, breakdown));
  cards.push_back(classesCard(profile, breakdown));
  if (!profile.graphs.empty()) cards.push_back(graphsCard(profile));
}

void addReportCards(const Document& document, const std::shared_ptr<PlotLook>& look, Cards& cards) {
  constexpr size_t kMostRows = 6;
  const MetricReport& report = document.profile().report;
  Plot perStep{.title = "Time in each step", .unit = Unit::Nanoseconds};
  for (size_t index = 0; index < document.profile().series.size(); ++index) {
    const auto metric =
        std::ranges::find(report.distributions, document.profile().series[index].name, &Distribution::name);
    if (metric != report.distributions.end() && metric->role != Distribution::Role::None)
      perStep.lanes.push_back(index);
  }
  if (!perStep.lanes.empty()) cards.push_back(plotCard(document, perStep, look));
  if (auto groups = distributionsByUnit(report, {}); !groups.empty()) {
    groups[0].members.resize(std::min(groups[0].members.size(), kMostRows));
    cards.push_back(distributionsCard(groups[0]));
  }
  if (auto counters = rankedCounters(report, {}); !counters.empty()) {
    counters.resize(std::min(counters.size(), kMostRows));
    cards.push_back(countersCard(counters));
  }
}

Card seriesCard(const Document& document, size_t index, const QString& title, const std::shared_ptr<PlotLook>& look) {
  const Series& series = document.profile().series[index];
  return plotCard(
      document, {.title = title.toStdString(), .hint = series.plotHint, .unit = series.unit, .curves = {index}}, look);
}

}  // namespace

Cards overviewCards(const Document& document, const Scope& scope, const Summary& summary) {
  const Profile& profile = document.profile();
  const auto look = std::make_shared<PlotLook>(PlotLook{.range = scope.rangeIn(profile)});
  Cards cards = {whatRanCard(profile, summary)};
  if (const auto headlines = headlinesOf(profile, scope, summary); !headlines.empty())
    cards.push_back(headlinesCard(headlines));
  if (lacksSteps(profile)) cards.push_back(paragraphCard({}, qt(noStepsText(profile))));
  // What the file cannot tell comes before what is concluded from it.
  if (!profile.blindSpots.empty() && !profile.warnings.empty()) cards.push_back(warningsCard(profile.warnings));
  cards.push_back(findingsCard(summary.findings, !profile.warnings.empty()));
  if ((summary.host ? summary.host->times : sumOf(summary.devices)).spanNs > 0)
    cards.push_back(activityCard(profile, summary));
  if (!summary.breakdown.phaseNs.empty()) cards.push_back(phasesCard(profile, summary.breakdown));
  if (summary.steps.steps.size() > 1)
    cards.push_back(
        stepsCard(profile, summary.steps, [](ViewState& state, const Step& step) { state.show({.step = &step}); }));
  if (summary.threads.threads.size() > 1) cards.push_back(threadsCard(profile, summary.threads));
  if (!summary.throttling.empty() && summary.throttling[0].clockSeries)
    cards.push_back(seriesCard(document, *summary.throttling[0].clockSeries, "Clock", look));
  addOpCards(profile, summary, cards);
  const bool hasOwners = !summary.heaps.empty() && summary.heaps[0].owners != Heap::Owners::None;
  if (hasOwners) cards.push_back(peakOwnersCard(summary.heaps[0]));
  if (!summary.memory.empty()) {
    if (!hasOwners) cards.push_back(memoryPeakCard(profile, summary.memory[0]));
    cards.push_back(seriesCard(document, summary.memory[0].series, "Memory", look));
  }
  if (!summary.collectives.empty()) cards.push_back(collectivesCard(summary.collectives));
  addReportCards(document, look, cards);
  return cards;
}

Figure overviewFigure(const Document& document, const Scope& scope, const Summary& summary) {
  Figure figure = figureOf(document.profile(), scope);
  figure.title = summary.findings.empty() ? "Overview" : lineOf(summary.findings[0].title);
  setBody(figure, overviewCards(document, scope, summary));
  return figure;
}

}  // namespace opscope
