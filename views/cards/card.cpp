#include "views/cards/card.h"

#include <memory>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {

void Canvas::link(const QRectF& rect, const Action& action) {
  if (!action || !shows(rect)) return;
  if (isPointedAt(rect)) fillRounded(painter, rect, translucent(theme.text, 0.06), 4);
  targets.push_back({rect, action});
}

Card stillCard(Card card) {
  struct Picture {
    QRect place;
    QRgb background = 0;
    QImage image;
    std::vector<Canvas::Target> targets;
  };
  card.paint = [paint = card.paint, kept = std::make_shared<Picture>()](Canvas& canvas, const QRectF& body) {
    // A table's rows reach a little into the card's padding.
    const QRect place = body.toRect().adjusted(-kCardPadding / 2, 0, kCardPadding / 2, 0) & canvas.visible.toRect();
    if (!canvas.interactive || canvas.isPointedAt(place) || place.isEmpty()) return paint(canvas, body);
    const double scale = canvas.painter.device()->devicePixelRatio();
    if (kept->place != place || kept->background != canvas.theme.canvas.rgb() ||
        kept->image.devicePixelRatio() != scale) {
      *kept = {place, canvas.theme.canvas.rgb(), QImage(place.size() * scale, QImage::Format_RGB32)};
      kept->image.setDevicePixelRatio(scale);
      kept->image.fill(canvas.theme.canvas);
      QPainter painter(&kept->image);
      painter.translate(-place.topLeft());
      Canvas own(painter, canvas.theme, canvas.visible);
      own.interactive = true;
      paint(own, body);
      kept->targets = std::move(own.targets);
    }
    canvas.painter.drawImage(place.topLeft(), kept->image);
    canvas.targets.insert(canvas.targets.end(), kept->targets.begin(), kept->targets.end());
  };
  return card;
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
