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

QMargins marginsOf(const Card& card) {
  return card.title.isEmpty() ? QMargins() : QMargins(kCardPadding, kTitleHeight, kCardPadding, kCardPadding - 4);
}

void paintFrame(Canvas& canvas, const Card& card, const QRectF& rect) {
  drawCard(canvas.painter, rect, canvas.theme.canvas, canvas.theme.rule);
  const QRectF line(rect.left() + kCardPadding, rect.top() + 4, rect.width() - (2 * kCardPadding), kTitleHeight - 6);
  const double taken =
      drawLine(canvas.painter, line, card.title, {textFont(text_size::kBody, QFont::DemiBold), canvas.theme.text});
  const QRectF rest = line.adjusted(taken + 12, 0, 0, 0);
  if (rest.width() > 40)
    drawLine(canvas.painter, rest, card.note, {textFont(text_size::kAxis), canvas.theme.muted, Qt::AlignRight});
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
      const QMargins margins = marginsOf(card);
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
    if (!canvas.shows(rects_[index])) continue;
    if (!card.title.isEmpty()) paintFrame(canvas, card, rects_[index]);
    canvas.painter.save();
    canvas.painter.setClipRect(rects_[index], Qt::IntersectClip);
    card.paint(canvas, rects_[index].marginsRemoved(marginsOf(card)));
    canvas.painter.restore();
  }
}

void setBody(Figure& figure, const Cards& cards) {
  figure.naturalHeight = [cards](int width) { return CardGrid(cards, {0, 0, width, 0}).height(); };
  figure.paintBody = [cards](QPainter& painter, const QRect& body, const Theme& theme) {
    constexpr int kLineHeight = 24;
    Canvas canvas(painter, theme, body);
    const CardGrid all(cards, body);
    if (all.height() <= body.height() || cards.size() == 1) return all.paint(canvas);
    const auto fits = [&](const QRect& rect) { return rect.bottom() <= body.bottom() - kLineHeight; };
    const Cards shown(cards.begin(), cards.begin() + std::max<ptrdiff_t>(std::ranges::count_if(all.rects(), fits), 1));
    const CardGrid part(shown, body.adjusted(0, 0, 0, -kLineHeight));
    part.paint(canvas);
    drawLine(painter, QRectF(body.left(), body.top() + part.height(), body.width(), kLineHeight),
             "No room for " + qt(countOf(std::ssize(cards) - std::ssize(shown), "more card")),
             {textFont(text_size::kTable), theme.muted});
  };
}

}  // namespace opscope
