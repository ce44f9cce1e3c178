#pragma once

#include <QMouseEvent>
#include <QObject>
#include <QWheelEvent>

#include "views/pages/timeline/timeline_view.h"

namespace opscope {

// Turns what the pointer does over a timeline into selections, areas, folds and moves.
class TimelineMouse final : public QObject {
 public:
  explicit TimelineMouse(TimelineView& view) : QObject(&view), view_(view) {}

  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  // On the minimap, dragging its window moves that, and dragging anywhere else draws a new one.
  enum class Drag : uint8_t { None, Undecided, Area, Pan, MoveWindow, DrawWindow };

  void press(const QMouseEvent& event);
  void move(const QMouseEvent& event);
  void release(const QMouseEvent& event);
  void click(QPointF point);
  void doubleClick(QPointF point);

  void wheel(const QWheelEvent& event);
  void dragArea(QPointF point);
  Ticks minimapTimeAt(double x) const;

  TimelineView& view_;
  Drag drag_ = Drag::None;
  QPointF pressedAt_;
  QPointF lastAt_;
  Ticks pressedTime_ = 0;
  TimeRange pressedRange_;
  std::optional<Lane> pressedLane_;  // None if the drag began on the ruler, and so covers all tracks.
};

}  // namespace opscope
