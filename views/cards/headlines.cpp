#include "views/cards/headlines.h"

#include <algorithm>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {

void Headline::paint(QPainter& painter, const QRectF& rect, const Theme& theme) const {
  drawCard(painter, rect, theme.canvas, theme.rule);
  const QRectF room = rect.adjusted(kCardPadding, 8, -8, 0);
  constexpr double kNarrowTile = 128;  // Too narrow for most values in the large size.
  QFont large = textFont(text_size::kHeadline, QFont::DemiBold);
  if (room.width() <= kNarrowTile || widthOf(value, large) > room.width()) large.setPixelSize(text_size::kTitle);
  drawLine(painter, {room.topLeft(), QSizeF(room.width(), 18)}, title, {textFont(text_size::kTable), theme.muted});
  drawLine(painter, {room.left(), room.top() + 18, room.width(), 32}, value, {large, theme.text});
  drawLine(painter, {room.left(), room.top() + 50, room.width(), 18}, note, {textFont(text_size::kAxis), theme.muted});
}

std::vector<QRectF> headlineRects(int count, const QRectF& room) {
  constexpr int kGap = 12;
  constexpr int kLeastWidth = 132;
  const int rows = ((count - 1) / std::max((qRound(room.width()) + kGap) / (kLeastWidth + kGap), 1)) + 1;
  std::vector<QRectF> rects;
  for (int row = 0; row < rows; ++row) {
    const int columns = (count / rows) + (row < count % rows ? 1 : 0);
    const auto edge = [&](int column) { return room.left() + std::round(column * (room.width() + kGap) / columns); };
    for (int column = 0; column < columns; ++column)
      rects.emplace_back(edge(column), room.top() + (row * (Headline::kHeight + kGap)),
                         edge(column + 1) - kGap - edge(column), Headline::kHeight);
  }
  return rects;
}

Card headlinesCard(const std::vector<Headline>& headlines) {
  const auto count = static_cast<int>(headlines.size());
  return {.width = Card::Width::Full,
          .height = [=](int width) { return qRound(headlineRects(count, QRectF(0, 0, width, 0)).back().bottom()); },
          .paint =
              [=](Canvas& canvas, const QRectF& body) {
                const std::vector<QRectF> rects = headlineRects(count, body);
                for (size_t index = 0; index < rects.size(); ++index) {
                  const Headline& headline = headlines[index];
                  headline.paint(canvas.painter, rects[index], canvas.theme);
                  if (headline.explanation.isEmpty()) continue;
                  canvas.explain(rects[index],
                                 [&] { return HoverCard{headline.title, {}, headline.explanation.split('\n')}; });
                }
              }};
}

}  // namespace opscope
