#include "views/controls/hover_card.h"

#include <cmath>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {

void HoverCard::paint(QPainter& painter, QPointF pointer, const QRectF& target, const QRectF& bounds,
                      const Theme& theme) const {
  constexpr double kPadding = 10;
  constexpr double kLineHeight = 18;
  constexpr double kGap = 8;
  constexpr double kWidest = 420;
  const TextStyle titleStyle{textFont(text_size::kTable, QFont::DemiBold), theme.text};
  const TextStyle lineStyle{textFont(text_size::kTable), theme.muted};
  const double indent = swatch ? kSwatchSize + 6 : 0;
  double width = indent + widthOf(title, titleStyle.font);
  for (const QString& line : lines) width = std::max(width, widthOf(line, lineStyle.font));
  width = std::min({width, kWidest, bounds.width() - (2 * kPadding)});

  QRectF card(0, 0, width + (2 * kPadding), (static_cast<double>(lines.size() + 1) * kLineHeight) + 14);
  const bool fitsBelow = target.bottom() + kGap + card.height() <= bounds.bottom();
  card.moveTo(
      std::round(std::max(bounds.left(), std::min(pointer.x() + kGap, bounds.right() - card.width() - kGap))),
      std::round(fitsBelow ? target.bottom() + kGap : std::max(bounds.top(), target.top() - kGap - card.height())));
  fillRounded(painter, card.adjusted(-1, 1, 1, 3), translucent(Qt::black, 0.1), kCornerRadius + 1);
  drawCard(painter, card, theme.isDark ? theme.panel : theme.canvas, theme.strongRule());

  QRectF line(card.left() + kPadding, card.top() + 7, width, kLineHeight);
  if (swatch) drawSwatch(painter, {line.left(), line.center().y()}, *swatch, theme);
  drawLine(painter, line.adjusted(indent, 0, 0, 0), title, titleStyle);
  for (const QString& text : lines) {
    line.translate(0, kLineHeight);
    drawLine(painter, line, text, lineStyle);
  }
}

}  // namespace opscope
