#include "views/pages/steps/steps_cards.h"

#include <algorithm>
#include <cmath>

#include "model/analysis/steps/step_wording.h"
#include "model/tables/op_columns.h"
#include "model/tables/summary_columns.h"
#include "model/text/numbers.h"
#include "views/canvas/axes.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/cards/op_columns.h"
#include "views/cards/table_card.h"

namespace opscope {
namespace {

QString shown(double ns) { return qt(formatDuration(ns)); }

Card phasesCard(const std::vector<PhaseDetails>& phases) {
  Columns<PhaseDetails> columns = phaseColumns(Output::Window);
  if (std::ranges::none_of(phases, [](const PhaseDetails& one) { return one.tokensPerSecond.has_value(); }))
    std::erase_if(columns, [](const auto& column) { return column.spec().id == "tokens_per_second"; });
  CardTable table = cardTableOf(columns, {});
  table.nameTitle.clear();
  for (const PhaseDetails& phase : phases) table.rows.push_back({.cells = cellsOf(columns, phase)});
  return tableCard("Elapsed time", "without warm-up, irregular and cut-off steps", std::move(table), Card::Width::Full);
}

void paintSizes(Canvas& canvas, const QRectF& body, const PhaseDetails& phase) {
  const QRectF plot = body.adjusted(52, 8, -16, -22);
  const double longest = std::ranges::max(phase.bySize, {}, &PhaseDetails::OfSize::maxNs).maxNs;
  const ValueAxis up = ValueAxis::linear({0, longest}, Unit::Nanoseconds, qRound(plot.height() / 28));
  const ValueAxis across =
      ValueAxis::linear({0, static_cast<double>(phase.bySize.back().size)}, Unit::Count, qRound(plot.width() / 70));
  up.paintAtLeft(canvas.painter, plot, canvas.theme);
  across.paintBelow(canvas.painter, plot, canvas.theme);
  const QColor colour = colourOf(phase.times.phase, canvas.theme);
  for (const PhaseDetails::OfSize& one : phase.bySize) {
    const double x = std::round(across.xOf(static_cast<double>(one.size), plot));
    drawVerticalRule(canvas.painter, x, up.yOf(one.maxNs, plot), up.yOf(one.minNs, plot),
                     mixed(colour, canvas.theme.canvas, 0.45));
    const QRectF dot(x - 2.5, up.yOf(one.medianNs, plot) - 3, 6, 6);
    fillRounded(canvas.painter, dot, colour, 3);
    canvas.explain(dot.adjusted(-3, -3, 3, 3), [&] {
      return HoverCard{qt(countOf(one.size, phase.sizedByTokens ? "token" : "request")),
                       std::nullopt,
                       {shown(one.medianNs) + ", the median of " + qt(countOf(one.steps, "step")),
                        shown(one.minNs) + " to " + shown(one.maxNs)}};
    });
  }
}

Card sizesCard(const PhaseDetails& phase) {
  return {qt("A " + stepNounOf(phase.times.phase) + (phase.sizedByTokens ? " by its tokens" : " by its requests")),
          "median and range", Card::Width::Column, [](int /*width*/) { return 150; },
          [phase](Canvas& canvas, const QRectF& body) { paintSizes(canvas, body, phase); }};
}

Card foldedCard(const Profile& profile, const Step& step, const FoldedStep& folded) {
  using Basis = FoldedStep::Basis;
  const size_t mostRows = folded.basis == Basis::Repeats ? 48 : 20;
  const auto parts = topOf(folded.parts, mostRows);
  const bool folds = folded.basis != Basis::Ops;
  CardTable table{.nameTitle = folded.basis == Basis::Modules ? "Module" : qt(titleOf(folded.section)),
                  .columns = {{"In all", 80}, {"Share", 60}},
                  .withBars = true};
  if (folds) table.columns.push_back({folded.basis == Basis::Modules ? "A layer" : "A repeat", 80});
  double longest = 1;
  for (const FoldedStep::Part& part : parts) longest = std::max(longest, part.row.selfNs);
  const auto cellsOf = [&](const QString& name, double ns) {
    return QStringList{name, shown(ns), qt(formatPercent(ns > 0 ? ns / folded.ns : 0))};
  };
  const GroupBy by = folded.basis == Basis::Modules ? GroupBy::Layer : GroupBy::Name;
  double restNs = folded.ns;
  for (const auto& [row, note, times] : parts) {
    CardTable::Row& line = table.rows.emplace_back(
        CardTable::Row{.cells = cellsOf(labelOf(profile, row, by), row.selfNs)
                                << (times > 1 ? shown(row.selfNs / static_cast<double>(times)) : "–"),
                       .note = note == row.name ? "" : lineOf(note + noteOf(profile, row, by)),
                       .swatch = profile.ops[row.op].opClass});
    std::ranges::transform(row.selfByClassNs, line.bar.begin(), [&](double ns) { return ns / longest; });
    restNs -= row.selfNs;
  }
  if (restNs >= 1)
    table.rows.push_back(
        {.cells = cellsOf(
             folded.basis == Basis::Repeats && parts.size() == folded.parts.size() ? "Outside the repeats" : "The rest",
             restNs)});

  QString title = qt("The typical " + stepNounOf(step.batch.phase));
  if (folded.basis == Basis::Modules) title += " as one layer";
  if (folded.basis == Basis::Repeats) title += QString(" as one of %1 repeats").arg(folded.repeats);
  return tableCard(title, lineOf(step.name), std::move(table), Card::Width::Full);
}

Card differencesCard(const Profile& profile, const StepInFocus& focus, Side side) {
  constexpr size_t kMostRows = 6;
  CardTable table{.nameTitle = side == Side::Device ? "Device ops" : "Host ops",
                  .columns = {{"Change", 84}, {"Self", 76}, {"Median", 76}}};
  for (const OpAgainstMedian& row : focus.againstMedian.ops) {
    const Op& op = profile.ops[row.op];
    if (op.side != side || table.rows.size() == kMostRows) continue;
    const bool callsDiffer = static_cast<double>(row.calls) != row.medianCalls;
    table.rows.push_back(
        {.cells = {labelOf(profile, op.name), (row.addedNs() > 0 ? "+" : "−") + shown(std::abs(row.addedNs())),
                   shown(row.ns), shown(row.medianNs)},
         .note = callsDiffer ? qt(countOf(row.calls, "call") + " against " + formatPlain(row.medianCalls)) : "",
         .swatch = op.opClass});
  }
  if (table.rows.empty()) return {};
  return tableCard(side == Side::Device ? "On the device" : "On the host", "the largest differences", std::move(table),
                   Card::Width::Full);
}

QString focusText(const AllSteps& steps, const StepInFocus& focus) {
  const StepTimes& one = *focus.step;
  const QString noun = qt(stepNounOf(one.step->batch.phase));
  const QString start = QString("%1 took %2").arg(lineOf(one.step->name), shown(one.elapsedNs));
  const auto phase = std::ranges::find(steps.report.phases, one.step->batch.phase, &PhaseTimes::phase);
  if (phase == steps.report.phases.end() || (phase->count == 1 && one.kind == StepTimes::Kind::Steady))
    return start + QString(". There is no other steady %1 to hold it against.").arg(noun);
  return start + QString(", against %1 for the median of %2. %3")
                     .arg(shown(phase->elapsed.p50Ns), qt(countOf(phase->count, "steady " + noun.toStdString())),
                          focus.againstMedian.ops.empty() ? "None of its ops differs from its own median."
                                                          : "Below, each op is held against its own median.");
}

}  // namespace

Cards stepsCards(const Profile& profile, const AllSteps& steps, const StepInFocus& focus, const StepAction& choose) {
  Cards cards;
  if (!steps.phases.empty()) cards.push_back(phasesCard(steps.phases));
  if (steps.report.steps.size() > 1)
    cards.emplace_back(stepsCard(profile, steps.report, choose, focus.step->step)).width = Card::Width::Full;
  for (const PhaseDetails& phase : steps.phases) {
    if (phase.bySize.size() > 1) cards.push_back(sizesCard(phase));
  }
  cards.push_back(paragraphCard({}, focusText(steps, focus)));
  for (const Side side : {Side::Device, Side::Host}) {
    if (Card card = differencesCard(profile, focus, side); card.paint) cards.push_back(std::move(card));
  }
  if (focus.folded && !focus.folded->parts.empty()) cards.push_back(foldedCard(profile, *focus.typical, *focus.folded));
  return cards;
}

Figure stepsFigure(const Profile& profile, const AllSteps& steps, const StepInFocus& focus) {
  Figure figure = figureOf(profile, {});
  figure.title = "Steps";
  if (!steps.phases.empty())
    figure.title =
        qt("A " + stepNounOf(steps.phases[0].times.phase) + " takes ") + shown(steps.phases[0].times.elapsed.p50Ns);
  if (focus.folded) {
    for (const FoldedStep::Part& part : focus.folded->parts) figure.legend.insert(profile.ops[part.row.op].opClass);
  }
  setBody(figure, stepsCards(profile, steps, focus, {}));
  return figure;
}

}  // namespace opscope
