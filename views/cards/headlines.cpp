#include "views/cards/headlines.h"

#include <algorithm>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {

void Headline::paint(QPainter& painter, const QRectF& rect, const Theme& theme) const {
  drawCard(painter, rect, theme.canvas, theme.rule);
  const QRectF room = rect.adjusted(kCardPadding, 8, -8, 0);
  QFont large = textFont(text_size::kHeadline, QFont::DemiBold);
  if (room.width() <= 128 || widthOf(value, large) > room.width()) large.setPixelSize(text_size::kTitle);
  drawLine(painter, {room.topLeft(), QSizeF(room.width(), 18)}, title, {textFont(text_size::kTable), theme.muted});
  drawLine(painter, {room.left(), room.top() + 18, room.width(), 32}, value, {large, theme.text});
  drawLine(painter, {room.left(), room.top() + 50, room.width(), 18}, note, {textFont(text_size::kAxis), theme.muted});
}

Card headlinesCard(const std::vector<Headline>& headlines) {
  constexpr int kGap = 12;
  constexpr int kLeastWidth = 132;
  const auto count = static_cast<int>(headlines.size());
  const auto rowsIn = [=](int width) { return ((count - 1) / std::max((width + kGap) / (kLeastWidth + kGap), 1)) + 1; };
  return {.width = Card::Width::Full,
          .height = [=](int width) { return (rowsIn(width) * (Headline::kHeight + kGap)) - kGap; },
          .paint =
              [=](Canvas& canvas, const QRectF& body) {
                const int columns = ((count - 1) / rowsIn(qRound(body.width()))) + 1;
                const double pitch = (body.width() + kGap) / columns;
                for (int index = 0; index < count; ++index) {
                  const Headline& headline = headlines[static_cast<size_t>(index)];
                  const int row = index / columns;
                  const double left = std::round((index % columns) * pitch);
                  const QRectF rect(body.left() + left, body.top() + (row * (Headline::kHeight + kGap)),
                                    std::round(((index % columns) + 1) * pitch) - kGap - left, Headline::kHeight);
                  headline.paint(canvas.painter, rect, canvas.theme);
                  if (headline.explanation.isEmpty()) continue;
                  canvas.explain(rect, [&] { return HoverCard{headline.title, {}, headline.explanation.split('\n')}; });
                }
              }};
}

}  // namespace opscope
