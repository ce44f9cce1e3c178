#pragma once

#include <QPainter>
#include <QStringList>
#include <optional>

#include "views/canvas/theme.h"

namespace opscope {

// A tooltip that a view paints itself, so that it comes at once and follows the pointer.
struct HoverCard {
  QString title;
  std::optional<OpClass> swatch;
  QStringList lines;

  // Beside `pointer` and clear of `target`, inside `bounds`.
  void paint(QPainter& painter, QPointF pointer, const QRectF& target, const QRectF& bounds, const Theme& theme) const;
};

}  // namespace opscope
