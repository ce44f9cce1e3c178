#pragma once

#include <absl/functional/function_ref.h>

#include <QPainter>
#include <functional>
#include <optional>
#include <vector>

#include "views/controls/hover_card.h"

namespace opscope {

class ViewState;

using Action = std::function<void(ViewState&)>;

// What cards paint on. On screen it also learns what can be pointed at and clicked; a figure ignores that.
class Canvas {
 public:
  struct Target {
    QRectF rect;
    Action action;
  };
  struct Hover {
    QRectF rect;
    HoverCard card;
  };

  Canvas(QPainter& painter, const Theme& theme, const QRectF& visible)
      : painter(painter), theme(theme), visible(visible) {}

  bool shows(const QRectF& rect) const {
    return rect.bottom() >= visible.top() && (wholeRowsOnly ? rect.bottom() : rect.top()) <= visible.bottom();
  }
  bool isPointedAt(const QRectF& rect) const { return pointer && rect.contains(*pointer); }
  void explain(const QRectF& rect, absl::FunctionRef<HoverCard()> card) {
    if (isPointedAt(rect)) hover = {rect, card()};
  }
  // Call it before painting what lies on `rect`, since it tints that under the pointer.
  void link(const QRectF& rect, const Action& action);

  QPainter& painter;
  const Theme& theme;
  QRectF visible;
  bool interactive = false;
  bool wholeRowsOnly = false;  // Where there is no scrolling to the rest.
  std::optional<QPointF> pointer;
  std::optional<Hover> hover;
  QStringList pointedCells;  // Of the row under the pointer.

  std::vector<Target> targets;
  std::vector<QRectF> timePlots;  // Whose width is the range of time in view.
};

// A titled box on a page or in a figure.
struct Card {
  enum class Width : uint8_t { Column, Full };

  QString title;  // Without one it has no frame either.
  QString note;
  Width width = Width::Column;
  std::function<int(int width)> height;  // Of its body, at least.
  std::function<void(Canvas& canvas, const QRectF& body)> paint;
  bool fills = false;  // It takes the height that the page has left.
};

using Cards = std::vector<Card>;

// For a card that never changes, beside one that moves. On screen it is painted once, unless it is pointed at.
Card stillCard(Card card);

// Muted text that wraps.
Card paragraphCard(const QString& title, const QString& text);

// A line of muted text, for a page with nothing to show.
Card noticeCard(const QString& text);

}  // namespace opscope
