#pragma once

#include "views/canvas/figure.h"
#include "views/cards/card.h"

namespace opscope {

// Cards in rows of as many columns as fit. Those of a row share its width and its height.
class CardGrid {
 public:
  // `cards` must outlive this. The grid may be higher than `bounds`.
  CardGrid(const Cards& cards, const QRect& bounds);

  int height() const { return height_; }
  const std::vector<QRect>& rects() const { return rects_; }
  void paint(Canvas& canvas) const;

 private:
  const Cards* cards_;
  std::vector<QRect> rects_;
  int height_ = 0;
};

// One card that shows these, of which there is at least one, below each other.
Card stackedCard(Cards cards);

// Makes the cards the figure's body. Those that do not fit its height are counted in a last line.
void setBody(Figure& figure, const Cards& cards);

}  // namespace opscope
