#include "views/cards/time_cards.h"

#include "model/analysis/steps/step_wording.h"
#include "model/text/numbers.h"
#include "views/canvas/axes.h"
#include "views/canvas/phases.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

using PartsIn = std::function<std::vector<BarPart>(const Theme&)>;

Card stackedCard(const QString& title, const QString& note, const PartsIn& parts, const QStringList& explanation) {
  constexpr int kBarHeight = 20;
  return {title, note, Card::Width::Full,
          [parts](int width) {
            return kBarHeight + 4 +
                   qRound(drawPartsLegend(nullptr, QRectF(0, 0, width, 0), parts(Theme::light()), Theme::light()));
          },
          [=](Canvas& canvas, const QRectF& body) {
            const QRectF bar(body.topLeft(), QSizeF(body.width(), kBarHeight));
            drawStackedBar(canvas.painter, bar, parts(canvas.theme), canvas.theme);
            drawPartsLegend(&canvas.painter, bar.translated(0, kBarHeight + 6), parts(canvas.theme), canvas.theme);
            canvas.explain(body, [&] { return HoverCard{title, std::nullopt, explanation}; });
          }};
}

HoverCard hoverOf(const StepTimes& one, const StepReport& report, size_t standsFor) {
  QStringList lines = {qt(formatDuration(one.elapsedNs))};
  const auto own = std::ranges::find(report.phases, one.step->batch.phase, &PhaseTimes::phase);
  if (own != report.phases.end() && own->elapsed.p50Ns > 0)
    lines[0] +=
        ", " + qt(formatSignificant(one.elapsedNs / own->elapsed.p50Ns) + "× the median " + stepNounOf(own->phase));
  if (formatDuration(one.ns) != formatDuration(one.elapsedNs))
    lines << "The host was in it for " + qt(formatDuration(one.ns));
  if (one.deviceNs > 0) lines << "Its work kept a device busy for " + qt(formatDuration(one.deviceNs));
  if (one.kind != StepTimes::Kind::Steady)
    lines << (one.kind == StepTimes::Kind::Stub ? "Cut off" : qt(titleOf(one.kind))) + ": not in the median";
  if (standsFor > 1) lines << "The longest of " + qt(countOf(static_cast<int64_t>(standsFor), "step"));
  return {lineOf(one.step->name), std::nullopt, lines};
}

QColor colourOf(const StepTimes& one, const Theme& theme) {
  return one.kind == StepTimes::Kind::Steady ? opscope::colourOf(one.step->batch.phase, theme) : theme.strongRule();
}

void paintSteps(Canvas& canvas, const QRectF& body, const StepReport& report, const StepAction& choose,
                const Step* chosen) {
  const Theme& theme = canvas.theme;
  const QRectF plot = body.adjusted(52, 8, 0, -22);
  const bool onDevice = std::ranges::any_of(report.steps, [](const StepTimes& one) { return one.deviceNs > 0; });
  // A warm-up step may be cut off at the top, or it would flatten the rest.
  double top = 0;
  for (const StepTimes& one : report.steps) top = std::max({top, one.elapsedNs, one.deviceNs});
  if (report.steady && report.steps[0].kind == StepTimes::Kind::WarmUp) top = std::min(top, 3 * report.steady->maxNs);
  const ValueAxis axis = ValueAxis::linear({0, top}, Unit::Nanoseconds, qRound(plot.height() / 28));
  axis.paintAtLeft(canvas.painter, plot, theme);
  const size_t perBar = ((report.steps.size() - 1) / static_cast<size_t>(std::max(plot.width() / 3, 1.0))) + 1;
  const size_t bars = ((report.steps.size() - 1) / perBar) + 1;
  const double pitch = plot.width() / static_cast<double>(bars);
  const double width = std::clamp(std::floor(pitch * 0.75), 1.0, 48.0);
  for (size_t bar = 0; bar < bars; ++bar) {
    const auto steps =
        std::span(report.steps).subspan(bar * perBar, std::min(perBar, report.steps.size() - (bar * perBar)));
    const StepTimes& one = *std::ranges::max_element(steps, {}, &StepTimes::elapsedNs);
    const QRectF column(plot.left() + (static_cast<double>(bar) * pitch), plot.top(), pitch, plot.height());
    if (chosen >= steps.front().step && chosen <= steps.back().step)
      canvas.painter.fillRect(column, theme.selectionTint());
    canvas.link(column, [choose, step = one.step](ViewState& state) { choose(state, *step); });
    canvas.explain(column, [&] { return hoverOf(one, report, steps.size()); });
    const auto fill = [&](double left, double across, double ns, const QColor& colour) {
      canvas.painter.fillRect(QRectF(QPointF(left, std::min(std::round(axis.yOf(ns, plot)), plot.bottom() - 1)),
                                     QPointF(left + across, plot.bottom())),
                              colour);
    };
    const double left = std::round(column.center().x() - (width / 2));
    const double share = onDevice ? std::ceil(width / 2) : width;
    fill(left, share, one.elapsedNs, colourOf(one, theme));
    if (onDevice)
      fill(left + share, width - share, one.deviceNs,
           mixed(opscope::colourOf(one.step->batch.phase, theme), theme.canvas, 0.35));
    constexpr double kLeastLabelledWidth = 36;
    if (one.elapsedNs > top && width >= kLeastLabelledWidth) {
      drawLine(canvas.painter, {column.left(), body.top() - 8, pitch, 16}, qt(formatDuration(one.elapsedNs)),
               {textFont(text_size::kAxis), theme.muted, Qt::AlignHCenter});
    }
  }
  if (report.steady) {
    canvas.painter.setPen(QPen(theme.text, 1, Qt::DashLine));
    const double y = std::round(axis.yOf(report.phases[0].elapsed.p50Ns, plot));
    canvas.painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y));
  }
  const QRectF line(plot.left(), plot.bottom() + 4, (plot.width() / 2) - 8, 16);
  const TextStyle style{textFont(text_size::kAxis), theme.muted};
  drawLine(canvas.painter, line, lineOf(report.steps.front().step->name), style);
  if (bars > 1)
    drawLine(canvas.painter, line.translated(line.width() + 16, 0), lineOf(report.steps.back().step->name),
             {style.font, style.colour, Qt::AlignRight});
}

}  // namespace

std::vector<BarPart> activityParts(const DeviceTimes& times, bool onHost, const Theme& theme) {
  return {{onHost ? "In operators" : "Compute", times.computeNs, theme.fillOf(OpClass::Matmul)},
          {"Exposed communication", times.exposedCommNs(), theme.fillOf(OpClass::Comm)},
          {"Copies", times.copyNs, theme.fillOf(OpClass::Copy)},
          {"Control flow", times.controlNs, theme.fillOf(OpClass::Other)},
          {onHost ? "Between operators" : "Idle", times.idleNs, {}}};
}

Card activityCard(const Profile& profile, const Summary& summary) {
  const bool onHost = summary.host.has_value();
  const DeviceTimes times = onHost ? summary.host->times : sumOf(summary.devices);
  const PartsIn parts = [=](const Theme& theme) { return activityParts(times, onHost, theme); };
  QString note = qt(formatDuration(times.spanNs));
  if (summary.devices.size() > 1) note += ", summed over " + qt(countOf(std::ssize(summary.devices), "device"));
  if (summary.devices.size() == 1) note += " on " + lineOf(profile.devices[summary.devices[0].device].name);
  return stackedCard(onHost ? "Host time" : "Device time", note, parts,
                     {onHost ? "From the first operator to the last, on any thread"
                             : "From each device's first work to its last, on any stream",
                      "Where several things run, compute counts, then communication"});
}

Card phasesCard(const Profile& profile, const Breakdown& breakdown) {
  return stackedCard("Time in ops", qt(formatDuration(breakdown.selfNs)),
                     [&profile, ns = breakdown.phaseNs](const Theme& theme) { return phaseParts(profile, ns, theme); },
                     {"Preparation, the ops' own work, and the executor's overhead"});
}

QColor colourOf(StepPhase phase, const Theme& theme) {
  if (phase == StepPhase::Prefill) return theme.warning;
  return phase == StepPhase::Mixed ? theme.fillOf(OpClass::Attention) : theme.accent;
}

Card stepsCard(const Profile& profile, const StepReport& report, const StepAction& choose, const Step* chosen) {
  QStringList notes = {report.phases.size() > 1 ? qt("dashed: median " + stepNounOf(report.phases[0].phase))
                                                : "dashed: median"};
  if (std::ranges::any_of(report.steps, [](const StepTimes& one) { return one.deviceNs > 0; }))
    notes << "pale: its device work";
  for (const PhaseTimes& one : report.phases) {
    if (one.phase == StepPhase::Prefill) notes << "orange: prefill";
    if (one.phase == StepPhase::Mixed) notes << "purple: mixed";
  }
  if (report.steadyCount < std::ssize(report.steps)) notes << "grey: set apart";
  return {profile.stepSource == StepSource::Repetition ? "Inferred steps" : "Steps", notes.join(" · "),
          Card::Width::Column, [](int /*width*/) { return 168; },
          [report, choose, chosen](Canvas& canvas, const QRectF& body) {
            paintSteps(canvas, body, report, choose, chosen);
          }};
}

}  // namespace opscope
