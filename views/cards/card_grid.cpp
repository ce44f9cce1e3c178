#include "views/cards/card_grid.h"

#include <algorithm>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kGap = 12;
constexpr int kLeastColumnWidth = 420;
constexpr int kTitleHeight = 38;

QFont titleFont() { return textFont(text_size::kBody, QFont::DemiBold); }

// A note that does not fit beside the title goes below it. Returns the height taken; without a painter it only
// measures.
double drawNoteBelow(QPainter* painter, const Card& card, const QRectF& room, const Theme& theme) {
  const TextStyle style{textFont(text_size::kAxis), theme.muted};
  if (card.note.isEmpty() || widthOf(card.title, titleFont()) + 12 + widthOf(card.note, style.font) <= room.width())
    return 0;
  return drawParagraph(painter, room, card.note, style);
}

QMargins marginsOf(const Card& card, int width) {
  if (card.title.isEmpty()) return {};
  const int note = qRound(drawNoteBelow(nullptr, card, QRectF(0, 0, width - (2 * kCardPadding), 0), Theme::light()));
  return {kCardPadding, kTitleHeight + note, kCardPadding, kCardPadding - 4};
}

void paintFrame(Canvas& canvas, const Card& card, const QRectF& rect) {
  drawCard(canvas.painter, rect, canvas.theme.canvas, canvas.theme.rule);
  const QRectF line(rect.left() + kCardPadding, rect.top() + 4, rect.width() - (2 * kCardPadding), kTitleHeight - 6);
  drawLine(canvas.painter, line, card.title, {titleFont(), canvas.theme.text});
  if (drawNoteBelow(&canvas.painter, card, line.translated(0, line.height() - 6), canvas.theme) == 0)
    drawLine(canvas.painter, line, card.note, {textFont(text_size::kAxis), canvas.theme.muted, Qt::AlignRight});
}

}  // namespace

CardGrid::CardGrid(const Cards& cards, const QRect& bounds) : cards_(&cards) {
  const auto columns = static_cast<size_t>(std::clamp((bounds.width() + kGap) / (kLeastColumnWidth + kGap), 1, 3));
  const auto isColumn = [&](size_t index) { return index < cards.size() && cards[index].width == Card::Width::Column; };
  std::optional<int> fillingTop;
  for (size_t first = 0; first < cards.size();) {
    size_t end = first + 1;
    while (isColumn(first) && isColumn(end) && end - first < columns) ++end;
    const auto count = static_cast<int>(end - first);
    int height = 0;
    for (int place = 0; place < count; ++place) {
      const Card& card = cards[first + static_cast<size_t>(place)];
      const int left = (bounds.width() + kGap) * place / count;
      const int width = ((bounds.width() + kGap) * (place + 1) / count) - kGap - left;
      const QMargins margins = marginsOf(card, width);
      height =
          std::max(height, card.height(width - margins.left() - margins.right()) + margins.top() + margins.bottom());
      rects_.emplace_back(bounds.left() + left, bounds.top() + height_, width, 0);
      if (card.fills) fillingTop = rects_.back().top();
    }
    for (; first < end; ++first) rects_[first].setHeight(height);
    height_ += height + (first < cards.size() ? kGap : 0);
  }
  const int surplus = bounds.height() - height_;
  if (!fillingTop || surplus <= 0) return;
  for (QRect& rect : rects_) {
    if (rect.top() >= *fillingTop) rect.adjust(0, rect.top() > *fillingTop ? surplus : 0, 0, surplus);
  }
  height_ = bounds.height();
}

void CardGrid::paint(Canvas& canvas) const {
  for (size_t index = 0; index < rects_.size(); ++index) {
    const Card& card = (*cards_)[index];
    if (!canvas.visible.intersects(rects_[index])) continue;
    if (!card.title.isEmpty()) paintFrame(canvas, card, rects_[index]);
    canvas.painter.save();
    canvas.painter.setClipRect(rects_[index], Qt::IntersectClip);
    card.paint(canvas, rects_[index].marginsRemoved(marginsOf(card, rects_[index].width())));
    canvas.painter.restore();
  }
}

Card stackedCard(Cards cards) {
  for (Card& card : cards) card.width = Card::Width::Full;
  cards.back().fills = true;
  return {.height = [cards](int width) { return CardGrid(cards, {0, 0, width, 0}).height(); },
          .paint = [cards](Canvas& canvas, const QRectF& body) { CardGrid(cards, body.toRect()).paint(canvas); }};
}

void setBody(Figure& figure, const Cards& cards) {
  figure.naturalHeight = [cards](int width) { return CardGrid(cards, {0, 0, width, 0}).height(); };
  figure.breaks = [cards](int width) {
    const CardGrid grid(cards, {0, 0, width, 0});
    std::vector<int> heights;
    for (const QRect& rect : grid.rects()) heights.push_back(rect.top() - (kGap / 2));
    return heights;
  };
  figure.paintBody = [cards](QPainter& painter, const QRect& body, const Theme& theme) {
    constexpr int kLineHeight = 24;
    Canvas canvas(painter, theme, painter.clipBoundingRect());
    const CardGrid all(cards, body);
    if (all.height() <= body.height()) return all.paint(canvas);
    const QRect room = body.adjusted(0, 0, 0, -kLineHeight);
    const auto fitting =
        std::ranges::count_if(all.rects(), [&](const QRect& rect) { return rect.bottom() <= room.bottom(); });
    // A card that is cut tells more than a gap.
    const int used = fitting == 0 ? 0 : all.rects()[static_cast<size_t>(fitting) - 1].bottom() - body.top();
    const bool cuts = used < room.height() / 2;
    const Cards shown(cards.begin(), cards.begin() + fitting + (cuts ? 1 : 0));
    painter.save();
    painter.setClipRect(room, Qt::IntersectClip);
    canvas.visible &= room;
    canvas.wholeRowsOnly = true;
    const CardGrid part(shown, room);
    part.paint(canvas);
    painter.restore();
    drawLine(painter,
             QRectF(body.left(), body.top() + std::min(part.height(), room.height()), body.width(), kLineHeight),
             cuts ? "The rest does not fit this height."
                  : "No room for " + qt(countOf(std::ssize(cards) - fitting, "more card")),
             {textFont(text_size::kTable), theme.muted});
  };
}

}  // namespace opscope
