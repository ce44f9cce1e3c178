#pragma once

#include "views/cards/card.h"

namespace opscope {

// A headline figure.
struct Headline {
  static constexpr int kHeight = 84;

  QString title;
  QString value;
  QString note;
  QString explanation;

  void paint(QPainter& painter, const QRectF& rect, const Theme& theme) const;
};

// Side by side, in as many rows as they need; each row has the whole width.
std::vector<QRectF> headlineRects(int count, const QRectF& room);
Card headlinesCard(const std::vector<Headline>& headlines);

}  // namespace opscope
