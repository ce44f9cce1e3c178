#include "views/canvas/shapes.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <cmath>

#include "model/text/numbers.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

void drawBlock(QPainter& painter, const QRectF& rect, OpClass opClass, const Theme& theme) {
  const double radius = std::min(2.0, rect.width() / 2);
  fillRounded(painter, rect, theme.edgeOf(opClass), radius);
  if (rect.width() > 2) fillRounded(painter, rect.adjusted(1, 1, -1, -1), theme.fillOf(opClass), radius / 2);
}

struct LegendEntry {
  QString text;
  std::function<void(QPainter&, QPointF leftCentre)> drawSwatch;
};

double drawEntries(QPainter* painter, const QRectF& rect, const std::vector<LegendEntry>& entries,
                   const TextStyle& style) {
  constexpr double kLineHeight = 20;
  constexpr double kTextIndent = kSwatchSize + 6;
  if (entries.empty()) return 0;
  QPointF at = rect.topLeft();
  for (const LegendEntry& entry : entries) {
    const double width = kTextIndent + widthOf(entry.text, style.font);
    if (at.x() > rect.left() && at.x() + width > rect.right()) at = {rect.left(), at.y() + kLineHeight};
    if (painter != nullptr) {
      entry.drawSwatch(*painter, at + QPointF(0, kLineHeight / 2));
      drawLine(*painter, {at.x() + kTextIndent, at.y(), width, kLineHeight}, entry.text, style);
    }
    at.rx() += width + 14;
  }
  return at.y() + kLineHeight - rect.top();
}

double sumOf(std::span<const BarPart> parts) {
  double sum = 0;
  for (const BarPart& part : parts) sum += part.ns;
  return sum;
}

void drawPart(QPainter& painter, const QRectF& rect, const QColor& colour, const Theme& theme) {
  painter.fillRect(rect, colour.isValid() ? colour : theme.strongRule());
  if (!colour.isValid() && rect.width() > 2) painter.fillRect(rect.adjusted(1, 1, -1, -1), theme.canvas);
}

std::vector<LegendEntry> entriesOf(std::span<const BarPart> parts, bool withFigures, const Theme& theme) {
  std::vector<LegendEntry> entries;
  for (const BarPart& part : parts) {
    if (part.ns <= 0) continue;
    const QString figures = ' ' + qt(formatDuration(part.ns) + ", " + formatPercent(part.ns / sumOf(parts)));
    entries.push_back({withFigures ? part.name + figures : part.name, [&](QPainter& on, QPointF at) {
                         drawPart(on, {std::round(at.x()), std::round(at.y()) - 5, kSwatchSize, kSwatchSize},
                                  part.colour, theme);
                       }});
  }
  return entries;
}

}  // namespace

bool isRaster(const QPainter& painter) { return painter.paintEngine()->type() == QPaintEngine::Raster; }

void fillRects(QPainter& painter, std::span<const QRectF> rects, const QColor& colour) {
  if (isRaster(painter)) {
    for (const QRectF& rect : rects) painter.fillRect(rect, colour);
    return;
  }
  QPainterPath path;
  path.setFillRule(Qt::WindingFill);
  for (const QRectF& rect : rects) path.addRect(rect.normalized());
  painter.fillPath(path, colour);
}

void fillRounded(QPainter& painter, const QRectF& rect, const QColor& fill, double radius) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(fill);
  painter.drawRoundedRect(rect, radius, radius);
  painter.restore();
}

void drawCard(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& edge) {
  fillRounded(painter, rect, edge, kCornerRadius);
  fillRounded(painter, rect.adjusted(1, 1, -1, -1), fill, kCornerRadius - 1);
}

void drawHorizontalRule(QPainter& painter, double left, double right, double y, const QColor& colour) {
  painter.fillRect(QRectF(left, std::round(y), right - left, 1), colour);
}

void drawVerticalRule(QPainter& painter, double x, double top, double bottom, const QColor& colour) {
  painter.fillRect(QRectF(std::round(x), top, 1, bottom - top), colour);
}

void drawOutline(QPainter& painter, const QRectF& slice, const QColor& colour) {
  constexpr double kWidth = 2;
  const double grown = slice.width() < 6 ? kWidth : 1;  // A narrow slice stays visible inside it.
  const QRectF outer = slice.adjusted(-grown, -1, grown, 1);
  painter.fillRect(QRectF(outer.left(), outer.top(), outer.width(), kWidth), colour);
  painter.fillRect(QRectF(outer.left(), outer.bottom() - kWidth, outer.width(), kWidth), colour);
  painter.fillRect(QRectF(outer.left(), outer.top(), kWidth, outer.height()), colour);
  painter.fillRect(QRectF(outer.right() - kWidth, outer.top(), kWidth, outer.height()), colour);
}

void drawSwatch(QPainter& painter, QPointF leftCentre, OpClass opClass, const Theme& theme) {
  drawBlock(painter,
            {std::round(leftCentre.x()), std::round(leftCentre.y() - (kSwatchSize / 2.0)), kSwatchSize, kSwatchSize},
            opClass, theme);
}

void drawClassBar(QPainter& painter, const QRectF& rect, std::span<const double> byClass, double whole,
                  const Theme& theme) {
  double before = 0;
  for (const OpClass opClass : kOpClasses) {
    const double part = byClass[static_cast<size_t>(opClass)];
    if (part <= 0 || whole <= 0) continue;
    const double left = std::round(rect.left() + (rect.width() * before / whole));
    before += part;
    const double right = std::round(rect.left() + (rect.width() * before / whole));
    drawBlock(painter, QRectF(left, std::round(rect.top()), std::max(right - left, 1.0), rect.height()), opClass,
              theme);
  }
}

void drawStackedBar(QPainter& painter, const QRectF& rect, std::span<const BarPart> parts, const Theme& theme) {
  const double whole = sumOf(parts);
  double before = 0;
  for (const BarPart& part : parts) {
    if (part.ns <= 0) continue;
    const double left = std::round(rect.left() + (rect.width() * before / whole));
    before += part.ns;
    const double right = std::round(rect.left() + (rect.width() * before / whole));
    drawPart(painter, {left, std::round(rect.top()), right - left, rect.height()}, part.colour, theme);
  }
}

double drawPartsLegend(QPainter* painter, const QRectF& rect, std::span<const BarPart> parts, const Theme& theme) {
  return drawEntries(painter, rect, entriesOf(parts, true, theme), {textFont(text_size::kTable), theme.text});
}

double drawPartsKey(QPainter* painter, const QRectF& rect, std::span<const BarPart> parts, const Theme& theme) {
  return drawEntries(painter, rect, entriesOf(parts, false, theme), {textFont(text_size::kAxis), theme.muted});
}

double drawLegend(QPainter* painter, const QRectF& rect, EnumSet<OpClass> classes, const Theme& theme) {
  std::vector<LegendEntry> entries;
  for (const OpClass opClass : kOpClasses) {
    if (!classes.contains(opClass)) continue;
    entries.push_back(
        {qt(titleOf(opClass)), [&theme, opClass](QPainter& on, QPointF at) { drawSwatch(on, at, opClass, theme); }});
  }
  return drawEntries(painter, rect, entries, {textFont(text_size::kAxis), theme.muted});
}

double roundStepFrom(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (decade * factor >= least) return decade * factor;
  }
  return decade * 10;
}

}  // namespace opscope
