#include "views/pages/metrics/report_cards.h"

#include <algorithm>

#include "model/text/numbers.h"
#include "views/canvas/axes.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/table_card.h"

namespace opscope {
namespace {

constexpr int kRowHeight = CardTable::kRowHeight;
constexpr int kFigureWidth = 76;
constexpr int kAxisHeight = 18;

QString describe(const QString& name, const Reported& figure, Unit unit) {
  const QString value = name + ' ' + qt(formatValue(figure.value, unit));
  return figure.spelling.empty() ? value : value + ", printed as " + lineOf(figure.spelling);
}

QString nameOf(const Percentile& point) { return 'p' + qt(formatPlain(point.percent)); }

// With the percentile under the pointer, if there is one.
HoverCard hoverOf(const Distribution& metric, const Percentile* pointed) {
  QStringList lines;
  if (metric.accumulator) lines << describe("Sum", *metric.accumulator, metric.unit);
  for (const Percentile& point : metric.percentiles) {
    if (pointed != nullptr ? &point == pointed : point.percent == 50 || point.percent == 99) {
      lines << describe(nameOf(point), point.at, metric.unit);
    }
  }
  if (pointed != nullptr && metric.mean) lines << describe("Mean", *metric.mean, metric.unit);
  lines << "The sum covers " + qt(countOf(metric.totalSamples, "sample")) + "; percentiles, the latest " +
               (metric.latestSamples ? qt(formatCount(*metric.latestSamples)) : "ones");
  return {lineOf(metric.name), std::nullopt, lines};
}

// A line over all its percentiles, a box over the middle ones, and a dot at the median.
const Percentile* paintRange(Canvas& canvas, const QRectF& rect, const Distribution& metric, const ValueAxis& axis) {
  if (metric.percentiles.empty()) return nullptr;
  const QColor colour = canvas.theme.seriesColour(0);
  const double y = std::round(rect.center().y());
  const auto xOf = [&](const Percentile& point) { return axis.xOf(point.at.value, rect); };
  ValueRange box;
  constexpr double kBoxFromPercent = 20;
  constexpr double kBoxToPercent = 80;
  const Percentile* pointed = nullptr;
  double nearest = 5;
  for (const Percentile& point : metric.percentiles) {
    if (point.percent >= kBoxFromPercent && point.percent <= kBoxToPercent) box.extend({xOf(point), xOf(point)});
    drawVerticalRule(canvas.painter, xOf(point), y - 3, y + 4, colour);
    if (canvas.pointer && std::abs(canvas.pointer->x() - xOf(point)) < nearest) {
      nearest = std::abs(canvas.pointer->x() - xOf(point));
      pointed = &point;
    }
  }
  drawHorizontalRule(canvas.painter, xOf(metric.percentiles.front()), xOf(metric.percentiles.back()), y, colour);
  if (box.valid()) fillRounded(canvas.painter, {box.low, y - 5, box.high - box.low, 11}, translucent(colour, 0.45), 2);
  if (const auto median = metric.valueAt(50)) {
    fillRounded(canvas.painter, {axis.xOf(*median, rect) - 3.5, y - 3, 7, 7}, canvas.theme.text, 3.5);
  }
  return pointed;
}

void paintDistributions(Canvas& canvas, const QRectF& body, const DistributionGroup& group) {
  const Theme& theme = canvas.theme;
  constexpr double kWidthForAllFigures = 720;
  const int figures = body.width() > kWidthForAllFigures ? 4 : 2;
  const double nameWidth = std::clamp(body.width() * 0.26, 110.0, 300.0);
  const QRectF plot = body.adjusted(nameWidth + 12, kRowHeight, -(figures * kFigureWidth) - 16, -kAxisHeight);
  // Sizes go by powers of ten here, so they take decimal prefixes.
  const ValueAxis axis = ValueAxis::logarithmic(
      group.positive,
      [&](double value) {
        return group.unit == Unit::Bytes ? formatWithPrefix(value, "B") : formatValue(value, group.unit);
      },
      qRound(plot.width() / 60));
  axis.paintBelow(canvas.painter, plot, theme);
  QRectF line(body.topLeft(), QSizeF(body.width(), kRowHeight));
  const auto paintCells = [&](const QString& name, const QStringList& cells, TextStyle style, const QFont& figureFont) {
    drawLine(canvas.painter, {line.topLeft(), QSizeF(nameWidth, kRowHeight)}, name, style);
    style = {figureFont, style.colour, Qt::AlignRight};
    for (int place = 0; place < figures; ++place) {
      drawLine(canvas.painter, {line.right() - ((place + 1) * kFigureWidth), line.top(), kFigureWidth, kRowHeight},
               cells[place], style);
    }
  };
  paintCells("Metric", {"Sum", "Samples", "p99", "p50"}, {textFont(text_size::kAxis), theme.muted},
             textFont(text_size::kAxis));
  const auto shown = [&](std::optional<double> value) { return value ? qt(formatValue(*value, group.unit)) : "–"; };
  for (const Distribution* metric : group.members) {
    line.translate(0, kRowHeight);
    if (!canvas.shows(line)) continue;
    drawHorizontalRule(canvas.painter, line.left(), line.right(), line.top(), theme.faintRule());
    paintCells(lineOf(metric->name),
               {metric->accumulator ? shown(metric->accumulator->value) : "–", qt(formatCount(metric->totalSamples)),
                shown(metric->valueAt(99)), shown(metric->valueAt(50))},
               {textFont(text_size::kTable), theme.text, Qt::AlignLeft, Qt::ElideMiddle}, monoFont(text_size::kTable));
    const Percentile* pointed = paintRange(canvas, {plot.left(), line.top(), plot.width(), kRowHeight}, *metric, axis);
    canvas.explain(line, [&] { return hoverOf(*metric, pointed); });
  }
}

}  // namespace

std::vector<Headline> roleHeadlines(const MetricReport& report) {
  std::vector<Headline> headlines;
  const char* since = std::ranges::any_of(report.dumps, &Dump::restart) ? " since the last restart" : "";
  for (const RoleTotal& total : roleTotalsOf(report)) {
    headlines.push_back({qt(titleOf(total.role)), qt(formatDuration(total.ns)),
                         qt(countOf(total.samples, "call")) + since,
                         "From " + lineOf(total.sources) + "\nThese totals overlap, so their sum is not wall time"});
  }
  return headlines;
}

Card distributionsCard(const DistributionGroup& group) {
  return {qt(titleOf(group.unit)) + ", by percentile",
          "log axis · dot: median · box: up to p80 · ticks: the other percentiles", Card::Width::Full,
          [rows = static_cast<int>(group.members.size())](int /*width*/) {
            return ((rows + 1) * kRowHeight) + kAxisHeight;
          },
          [group](Canvas& canvas, const QRectF& body) { paintDistributions(canvas, body, group); }};
}

Card countersCard(const std::vector<const Counter*>& counters) {
  CardTable table{.nameTitle = "Counter", .columns = {{"Value", 112}}, .flowWidth = 380};
  for (const Counter* counter : counters) {
    const bool fallback = counter->role == Counter::Role::Fallback;
    table.rows.push_back({.cells = {lineOf(counter->name), qt(formatCount(counter->value))},
                          .note = fallback ? "ran on the CPU"
                                           : (counter->role == Counter::Role::ReadBack ? "read back to the host" : ""),
                          .alarming = fallback});
  }
  return tableCard("Counters", {}, std::move(table), Card::Width::Full);
}

}  // namespace opscope
