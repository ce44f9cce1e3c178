#include "views/cards/card.h"

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {

void Canvas::link(const QRectF& rect, const Action& action) {
  if (!action || !shows(rect)) return;
  if (isPointedAt(rect)) fillRounded(painter, rect, translucent(theme.text, 0.06), 4);
  targets.push_back({rect, action});
}

Card paragraphCard(const QString& title, const QString& text) {
  const auto draw = [text](QPainter* painter, const QRectF& rect, const Theme& theme) {
    return drawParagraph(painter, rect, text, {textFont(text_size::kTable), theme.muted});
  };
  return {.title = title,
          .width = Card::Width::Full,
          .height = [draw](int width) { return qRound(draw(nullptr, QRectF(0, 0, width, 0), Theme::light())); },
          .paint = [draw](Canvas& canvas, const QRectF& body) { draw(&canvas.painter, body, canvas.theme); }};
}

Card noticeCard(const QString& text) {
  return {.width = Card::Width::Full,
          .height = [](int /*width*/) { return 72; },
          .paint =
              [text](Canvas& canvas, const QRectF& body) {
                drawLine(canvas.painter, body, text,
                         {textFont(text_size::kBody), canvas.theme.muted, Qt::AlignHCenter});
              }};
}

}  // namespace opscope
