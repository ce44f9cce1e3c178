#include "views/pages/timeline/strips.h"

#include <algorithm>
#include <cmath>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kCornerInset = 12;

Ticks beginOf(const Step& step) { return step.range.begin; }

// With more steps than fit, a bar stands for several, and shows the longest.
struct StepBars {
  explicit StepBars(const TimelineFrame& frame)
      : rect(frame.geometry.cornerOf(frame.geometry.minimap).adjusted(kCornerInset, 8, -kCornerInset, -7)),
        steps(frame.profile().steps),
        perBar(((steps.size() - 1) / static_cast<size_t>(std::max(rect.width() / 2, 1.0))) + 1),
        count(((steps.size() - 1) / perBar) + 1),
        pitch(std::min(std::floor(rect.width() / static_cast<double>(count)), 16.0)) {}

  std::span<const Step> of(size_t bar) const {
    return steps.subspan(bar * perBar, std::min(perBar, steps.size() - (bar * perBar)));
  }
  const Step& longestOf(size_t bar) const {
    return *std::ranges::max_element(of(bar), {}, [](const Step& step) { return step.elapsed.length(); });
  }

  QRectF rect;
  std::span<const Step> steps;
  size_t perBar;
  size_t count;
  double pitch;
};

void paintStepBars(QPainter& painter, const TimelineFrame& frame) {
  const StepBars bars(frame);
  const auto longest = static_cast<double>(std::max<Ticks>(frame.document.index().longestElapsed, 1));
  const QColor shown = mixed(frame.theme.accent, frame.theme.canvas, 0.6);
  for (size_t bar = 0; bar < bars.count; ++bar) {
    const double height =
        std::max(1.0, bars.rect.height() * static_cast<double>(bars.longestOf(bar).elapsed.length()) / longest);
    const TimeRange covered{bars.of(bar).front().range.begin, bars.of(bar).back().range.end};
    painter.fillRect(QRectF(bars.rect.left() + (static_cast<double>(bar) * bars.pitch), bars.rect.bottom() - height,
                            bars.pitch - (bars.pitch > 6 ? 2 : 1), height),
                     covered.clippedTo(frame.range).length() > 0 ? shown : frame.theme.rule);
  }
}

// Stacked by class, a column of device pixels at a time.
QImage mapImage(const TimelineFrame& frame, QSize size) {
  const auto& map = frame.document.index().map;
  QImage image(size, QImage::Format_RGB32);
  image.fill(frame.theme.canvas);
  auto* pixels = reinterpret_cast<QRgb*>(image.bits());
  const auto width = static_cast<size_t>(size.width());
  for (size_t x = 0; x < width; ++x) {
    const size_t first = x * map.size() / width;
    const size_t end = std::max(first + 1, (x + 1) * map.size() / width);
    double level = 0;
    int y = 0;
    for (const OpClass opClass : kOpClasses) {
      for (size_t bin = first; bin < end; ++bin) level += map[bin][static_cast<size_t>(opClass)];
      const int top =
          static_cast<int>(std::ceil(std::min(level / static_cast<double>(end - first), 1.0) * size.height() * 0.82));
      const QRgb colour = y < top ? frame.theme.fillOf(opClass).rgb() : 0;
      for (; y < top; ++y) pixels[(static_cast<size_t>(size.height() - 1 - y) * width) + x] = colour;
    }
  }
  return image;
}

}  // namespace

void paintRuler(QPainter& painter, const TimelineFrame& frame, const Ruler& ruler) {
  const QRectF strip = frame.geometry.ruler;
  const TextStyle style{textFont(text_size::kAxis), frame.theme.muted};
  drawLine(painter, frame.geometry.cornerOf(frame.geometry.ruler).adjusted(0, 0, -8, 0), ruler.origin,
           {style.font, frame.theme.text, Qt::AlignRight});
  for (const Ruler::Tick& tick : ruler.ticks) {
    const double x = strip.left() + tick.x;
    drawVerticalRule(painter, x, strip.top() + 6, strip.bottom(), frame.theme.rule);
    const QRectF room(x + 5, strip.top(), strip.right() - x - 5, strip.height());
    const auto hides = [&](const QRectF& rect) {
      return rect.intersects({room.topLeft(), QSizeF(widthOf(tick.label, style.font), room.height())});
    };
    if (std::ranges::any_of(frame.covered, hides)) continue;
    constexpr double kRoomForAnyLabel = 90;  // Spares measuring it.
    if (room.width() > kRoomForAnyLabel || widthOf(tick.label, style.font) <= room.width())
      drawLine(painter, room, tick.label, style);
  }
}

void paintSteps(QPainter& painter, const TimelineFrame& frame) {
  const Theme& theme = frame.theme;
  const QRectF strip = QRectF(frame.geometry.steps).adjusted(0, 3, 0, -4);
  const std::vector<Step>& steps = frame.profile().steps;
  const TextStyle style{textFont(text_size::kAxis), theme.text, Qt::AlignLeft, Qt::ElideLeft};
  drawLine(
      painter, frame.geometry.cornerOf(frame.geometry.steps).adjusted(kCornerInset, 0, 0, 0),
      qt(countOf(std::ssize(steps), frame.profile().stepSource == StepSource::Repetition ? "inferred step" : "step")),
      {style.font, theme.muted});
  const auto firstFrom = [&](Ticks time) { return std::ranges::lower_bound(steps, time, {}, beginOf); };
  const QColor fill = mixed(theme.accent, theme.canvas, theme.isDark ? 0.28 : 0.18);
  auto step = firstFrom(frame.range.begin - frame.document.index().longestStep);
  while (step != steps.end() && step->range.begin <= frame.range.end) {
    const double left = std::round(std::max(frame.xOf(step->range.begin), strip.left()));
    const double right = std::round(std::min(frame.xOf(step->range.end), strip.right()));
    const QRectF box(left, strip.top(), std::max(right - left - 1, 2.0), strip.height());
    if (right >= left) painter.fillRect(box & strip, fill);
    constexpr double kLeastLabelledWidth = 48;
    if (box.width() > kLeastLabelledWidth) {
      const QString name = lineOf(step->name);
      const QString timed = name + " · " + qt(formatDuration(frame.profile().clock.toNs(step->elapsed.length())));
      const QRectF room = box.adjusted(5, 0, -3, 0);
      drawLine(painter, room, widthOf(timed, style.font) <= room.width() ? timed : name, style);
    }
    step = right < left || box.width() > 2 ? step + 1 : std::max(step + 1, firstFrom(frame.timeAt(left + 3)));
  }
}

void paintMinimap(QPainter& painter, const TimelineFrame& frame, QImage& map) {
  const Theme& theme = frame.theme;
  const QRectF strip = QRectF(frame.geometry.minimap).adjusted(0, 0, 0, -1);
  if (!frame.profile().steps.empty()) paintStepBars(painter, frame);
  const QSize size = (strip.size() * frame.pixelRatio).toSize();
  // Its top row is never drawn on, so it tells the theme.
  if (map.size() != size || map.pixel(0, 0) != theme.canvas.rgb()) map = mapImage(frame, size);
  painter.drawImage(strip, map);

  const PixelScale whole{frame.profile().range(), frame.geometry.minimap.width()};
  if (frame.range.length() < frame.profile().duration) {
    const double width = std::max(std::round(whole.xOf(frame.range.length())), 3.0);
    const double left = strip.left() + std::min(std::round(whole.xOf(frame.range.begin)), strip.width() - width);
    const QColor veil = translucent(theme.panel, 0.7);
    painter.fillRect(QRectF(strip.topLeft(), QPointF(left, strip.bottom())), veil);
    painter.fillRect(QRectF(QPointF(left + width, strip.top()), strip.bottomRight()), veil);
    for (const double x : {left, left + width - 1})
      drawVerticalRule(painter, x, strip.top(), strip.bottom(), theme.accent);
    for (const double y : {strip.top(), strip.bottom() - 1})
      drawHorizontalRule(painter, left, left + width, y, theme.accent);
  }
  if (frame.highlight == nullptr) return;
  const std::vector<bool>& hits = frame.highlight->map();
  for (size_t bin = 0; bin < hits.size(); ++bin) {
    const double x = strip.left() + ((strip.width() - 2) * static_cast<double>(bin) / static_cast<double>(hits.size()));
    if (hits[bin]) painter.fillRect(QRectF(std::round(x), strip.top() + 1, 2, 5), theme.text);
  }
}

const Step* stepAt(const TimelineFrame& frame, QPointF point) {
  const std::vector<Step>& steps = frame.profile().steps;
  if (steps.empty()) return nullptr;
  if (const StepBars bars(frame); bars.rect.contains(point)) {
    const auto bar = static_cast<size_t>((point.x() - bars.rect.left()) / bars.pitch);
    return bar < bars.count ? &bars.longestOf(bar) : nullptr;
  }
  if (!QRectF(frame.geometry.steps).contains(point)) return nullptr;
  const auto after = std::ranges::upper_bound(steps, frame.timeAt(point.x()), {}, beginOf);
  return after != steps.begin() && frame.xOf((after - 1)->range.end) + 2 >= point.x() ? &*(after - 1) : nullptr;
}

}  // namespace opscope
