#include "views/canvas/series_painter.h"

#include <algorithm>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr double kAreaOpacity = 0.14;

}  // namespace

double SeriesPainter::xOf(Ticks time) const { return plot_.left() + std::clamp(scale_.xOf(time), 0.0, plot_.width()); }

void SeriesPainter::curve(PlottedSeries::Values values, const ValueAxis& axis, const QColor& colour,
                          Style style) const {
  const Series& series = values.series;
  const std::span<const Sample> inside = samplesWithin(series, scale_.range);
  if (style != Style::Dashed && std::ssize(inside) > scale_.pixels) return denseCurve(values, axis, colour, style);
  // With a neighbour on each side, so that the curve reaches the edges.
  const auto first = static_cast<size_t>(inside.data() - series.samples.data());
  const size_t end = std::min(first + inside.size() + 1, series.samples.size());
  const size_t stride = std::max<size_t>(inside.size() / static_cast<size_t>(scale_.pixels), 1);
  QPolygonF run;
  const auto add = [&](Ticks time, double value) {
    const QPointF point(xOf(time), axis.yOf(value, plot_));
    if (run.isEmpty() || run.back() != point) run << point;
  };
  for (size_t index = std::max<size_t>(first, 1) - 1; index < end; index += stride) {
    const Sample& sample = series.samples[index];
    const Sample* next = index + stride < series.samples.size() ? &series.samples[index + stride] : nullptr;
    const auto gap = std::ranges::upper_bound(series.gaps, sample.time);
    const bool breaks = gap != series.gaps.end() && (next == nullptr || *gap <= next->time);
    const bool slopes = !series.holds && !breaks && next != nullptr && next->time > sample.time;
    const Ticks until = breaks ? *gap : (next != nullptr ? next->time : std::max(scale_.range.end, sample.time));
    const TimeRange shown =
        TimeRange{sample.time, series.holds || slopes ? until : sample.time}.clippedTo(scale_.range);
    for (const Ticks time : {shown.begin, shown.end}) {
      const double share =
          slopes ? static_cast<double>(time - sample.time) / static_cast<double>(until - sample.time) : 0;
      if (shown.valid()) add(time, slopes ? std::lerp(sample.value, next->value, share) : sample.value);
    }
    if (breaks) drawRun(std::exchange(run, {}), axis.yOf(0, plot_), colour, style);
  }
  drawRun(run, axis.yOf(0, plot_), colour, style);
}

void SeriesPainter::drawRun(const QPolygonF& run, double baseline, const QColor& colour, Style style) const {
  if (run.isEmpty()) return;
  painter_.save();
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(translucent(colour, kAreaOpacity));
  if (style == Style::Area) {
    painter_.drawPolygon(QPolygonF(run) << QPointF(run.back().x(), baseline) << QPointF(run.front().x(), baseline));
  }
  painter_.setRenderHint(QPainter::Antialiasing);
  painter_.setBrush(colour);
  if (run.size() == 1) painter_.drawEllipse(run[0], 2, 2);
  painter_.setPen(
      QPen(colour, 1.5, style == Style::Dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  // Qt strokes a long jagged line many times slower than its pieces.
  const qsizetype piece = style == Style::Dashed || !isRaster(painter_) ? run.size() : 8;
  for (qsizetype start = 0; start + 1 < run.size(); start += piece) {
    painter_.drawPolyline(run.data() + start, static_cast<int>(std::min(piece + 1, run.size() - start)));
  }
  painter_.restore();
}

void SeriesPainter::denseCurve(PlottedSeries::Values values, const ValueAxis& axis, const QColor& colour,
                               Style style) const {
  const double baseline = axis.yOf(0, plot_);
  double x = plot_.left();
  std::vector<QRectF> area;
  std::vector<QRectF> line;
  for (const ValueRange column : values.levels.draw(values.series, scale_)) {
    if (column.valid()) {
      const double top = axis.yOf(column.high, plot_);
      if (style == Style::Area) area.emplace_back(x, top, 1, baseline - top);
      line.emplace_back(x, top - 0.75, 1, axis.yOf(column.low, plot_) - top + 1.5);
    }
    ++x;
  }
  fillRects(painter_, area, translucent(colour, kAreaOpacity));
  fillRects(painter_, line, colour);
}

void SeriesPainter::bars(PlottedSeries::Values values, const QColor& colour) const {
  ValueRange axis = values.levels.extremes();
  axis.extend({0, 0});
  const auto yOf = [&](double value) {
    const double halfSpan = (axis.high / 2) - (axis.low / 2);
    return std::round(plot_.bottom() - (halfSpan > 0 ? ((value / 2) - (axis.low / 2)) / halfSpan * plot_.height() : 0));
  };
  drawHorizontalRule(painter_, plot_.left(), plot_.right(), yOf(0), theme_.rule);
  const std::vector<Sample>& samples = values.series.samples;
  const double spacing = scale_.pixelsPerTick() * static_cast<double>(samples.back().time - samples[0].time) /
                         static_cast<double>(std::max<size_t>(samples.size() - 1, 1));
  const double width = samples.size() == 1 ? 6 : std::clamp(std::floor(spacing * 0.75), 1.0, 28.0);
  double x = plot_.left();
  for (const ValueRange column : values.levels.draw(values.series, scale_)) {
    if (column.valid() && (column.high > 0 || column.low < 0)) {
      const double bottom = yOf(std::min(column.low, 0.0));
      const double height = std::max(bottom - yOf(std::max(column.high, 0.0)), 1.0);
      painter_.fillRect(QRectF(x - std::floor(width / 2), bottom - height, width, height) & plot_.adjusted(0, -1, 0, 1),
                        colour);
    }
    ++x;
  }
}

void SeriesPainter::band(const IntervalUnion& times, const QColor& colour, const QString& label) const {
  const TextStyle style{textFont(text_size::kAxis), colour.alpha() < 255 ? theme_.warning : inkOn(colour),
                        Qt::AlignHCenter};
  const double labelWidth = label.isEmpty() ? 0 : widthOf(label, style.font) + 6;
  for (auto rest = times.from(scale_.range.begin); !rest.empty() && rest[0].begin <= scale_.range.end;) {
    const double left = std::min(std::floor(xOf(rest[0].begin)), plot_.right() - 1);
    const QRectF rect(left, plot_.top(), std::max(std::round(xOf(rest[0].end)) - left, 1.0), plot_.height());
    painter_.fillRect(rect, colour);
    if (labelWidth > 0 && rect.width() >= labelWidth) drawLine(painter_, rect, label, style);
    // Whatever else ends within the pixels just painted is covered by them.
    rest = times.from(std::max(rest[0].end, scale_.timeAt(rect.right() - plot_.left())));
  }
}

}  // namespace opscope
