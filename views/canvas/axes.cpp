#include "views/canvas/axes.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {

Ruler rulerFor(const PixelScale& scale, const Clock& clock) {
  constexpr int kNarrowPixels = 400;  // Ticks stand closer, or there would be too few.
  const double leastSpacing = scale.pixels < kNarrowPixels ? 56 : 90;
  const double lengthNs = clock.toNs(std::max<Ticks>(scale.range.length(), 1));
  const double step = std::max(roundStepFrom(lengthNs * leastSpacing / scale.pixels), clock.toNs(1));
  // The origin is round at a power of ten well above the view, so it holds still while panning.
  const double unit = std::pow(10, std::ceil(std::log10(lengthNs)) + 1);
  const double originNs = std::floor(clock.toNs(scale.range.begin) / unit) * unit;
  const Ticks origin = clock.fromNs(originNs);
  Ruler ruler{originNs > 0 ? qt(formatTimeAtStep(originNs, unit)) + " +" : QString(), {}};
  const double first = std::ceil(clock.toNs(scale.range.begin - origin) / step);
  for (int index = 0; (first + index) * step < clock.toNs(scale.range.end - origin); ++index) {
    const double offset = (first + index) * step;
    ruler.ticks.push_back({scale.xOf(origin + clock.fromNs(offset)), qt(formatTimeAtStep(offset, step))});
  }
  return ruler;
}

Ruler rulerFor(const PixelScale& scale, const std::vector<Dump>& dumps) {
  constexpr double kLeastSpacing = 44;
  const auto stride =
      static_cast<size_t>(roundStepFrom(std::max(kLeastSpacing / (scale.pixelsPerTick() * Clock::kTicksPerDump), 1.0)));
  Ruler ruler{"Step", {}};
  for (size_t index = 0; index < dumps.size(); index += stride) {
    const double x = scale.xOf((static_cast<Ticks>(index) * Clock::kTicksPerDump) + (Clock::kTicksPerDump / 2));
    if (x >= 0 && x <= scale.pixels) ruler.ticks.push_back({x, qt(formatCount(dumps[index].step))});
  }
  return ruler;
}

void paintRuler(QPainter& painter, const Ruler& ruler, const QRectF& bounds, double plotLeft, const Theme& theme) {
  const double top = bounds.top();
  const TextStyle style{textFont(text_size::kAxis), theme.muted};
  const QRectF line(bounds.left(), top + 4, bounds.width(), 16);
  double free = line.left() + drawLine(painter, line, ruler.origin, style) + 6;
  for (const Ruler::Tick& tick : ruler.ticks) {
    const double width = widthOf(tick.label, style.font);
    const double start = plotLeft + tick.x - (width / 2);
    drawVerticalRule(painter, plotLeft + tick.x, top, top + 4, theme.strongRule());
    if (start < free || start + width > line.right() + 12) continue;
    free = start + drawLine(painter, {start, line.top(), width, line.height()}, tick.label, style) + 6;
  }
}

ValueAxis ValueAxis::linear(ValueRange values, Unit unit, int mostSteps) {
  constexpr double kLargest = 1e300;  // Leaves room to round outwards.
  if (!values.valid()) values = {0, 0};
  values = {std::clamp(values.low, -kLargest, kLargest), std::clamp(values.high, -kLargest, kLargest)};
  const DisplayUnit shown = displayUnitFor(std::max(-values.low, values.high), unit);
  const double low = values.low / shown.size;
  const double span = (values.high / shown.size) - low;
  double step =
      roundStepFrom((span > std::abs(low) * 1e-6 ? span : std::max(std::abs(low) / 10, 1.0)) / std::max(mostSteps, 1));
  if ((unit == Unit::Count || unit == Unit::Bytes) && shown.size == 1) step = std::max(step, 1.0);
  const double first = std::floor(low / step);
  const int steps = std::max(static_cast<int>(std::ceil(((low + span) / step) - first - 1e-9)), 1);
  ValueAxis axis;
  axis.low_ = first * step * shown.size;
  axis.high_ = (first + steps) * step * shown.size;
  const QString symbol = (shown.symbol.empty() || shown.symbol == "%" ? "" : "\u00A0") + qt(shown.symbol);
  for (int index = 0; index <= steps; ++index) {
    const double value = (first + index) * step;
    axis.ticks_.push_back(
        {static_cast<double>(index) / steps, value == 0 ? "0" : QString::number(value, 'g', 6) + symbol});
  }
  return axis;
}

ValueAxis ValueAxis::logarithmic(ValueRange values, const std::function<std::string(double)>& format, int mostSteps) {
  if (!values.valid()) values = {1, 1};
  ValueAxis axis;
  axis.logarithmic_ = true;
  axis.low_ = std::floor(std::log10(values.low));
  axis.high_ = std::max(std::ceil(std::log10(values.high)), axis.low_ + 1);
  const auto decades = static_cast<int>(axis.high_ - axis.low_);
  const int stride = ((decades - 1) / std::max(mostSteps, 1)) + 1;
  for (int decade = 0; decade <= decades; decade += stride) {
    static const QRegularExpression kNeedlessZeros(R"(\.0+(?!\d)|(?<=\.1|\.01)0+)");
    axis.ticks_.push_back(
        {static_cast<double>(decade) / decades, qt(format(std::pow(10, axis.low_ + decade))).remove(kNeedlessZeros)});
  }
  return axis;
}

double ValueAxis::placeOf(double value) const {
  if (logarithmic_ && value <= 0) return 0;
  return std::clamp(((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_), 0.0, 1.0);
}

double ValueAxis::lowest() const { return logarithmic_ ? std::pow(10, low_) : low_; }

void ValueAxis::paintAtLeft(QPainter& painter, const QRectF& plot, const Theme& theme) const {
  constexpr double kLabelWidth = 90;
  for (const Tick& tick : ticks_) {
    const double y = plot.bottom() - (tick.place * plot.height());
    drawHorizontalRule(painter, plot.left(), plot.right(), y, tick.place == 0 ? theme.rule : theme.faintRule());
    drawLine(painter, {plot.left() - kLabelWidth - 6, y - 8, kLabelWidth, 16}, tick.label,
             {textFont(text_size::kAxis), theme.muted, Qt::AlignRight});
  }
}

void ValueAxis::paintBelow(QPainter& painter, const QRectF& plot, const Theme& theme) const {
  constexpr double kLabelWidth = 90;
  for (const Tick& tick : ticks_) {
    const double x = plot.left() + (tick.place * plot.width());
    drawVerticalRule(painter, x, plot.top(), plot.bottom(), theme.faintRule());
    drawLine(painter, {x - (kLabelWidth / 2), plot.bottom() + 2, kLabelWidth, 16}, tick.label,
             {textFont(text_size::kAxis), theme.muted, Qt::AlignHCenter});
  }
}

}  // namespace opscope
