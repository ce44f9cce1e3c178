#pragma once

#include <QImage>
#include <QScrollBar>
#include <QWidget>
#include <optional>

#include "views/page.h"
#include "views/pages/timeline/overlays.h"
#include "views/pages/timeline/timeline_painter.h"
#include "views/state/view_state.h"

namespace opscope {

// The timeline on screen. TimelineMouse and addTimelineCommands() drive it.
class TimelineView final : public Page {
  Q_OBJECT

 public:
  explicit TimelineView(ViewState& state, QWidget* parent = nullptr);

  ViewState& state() const { return state_; }
  TimelineFrame frame() const;
  const Viewport& viewport() const { return state_.viewport(); }
  const Lanes& lanes() const { return state_.lanes(); }
  QRectF rectOf(SliceId slice) const;
  // The one whose label lies there.
  std::optional<size_t> noteAt(QPointF point) const;
  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;

  void changeViewport(const std::function<void(Viewport&)>& change);

  // About the pointer, or the middle if the pointer is elsewhere.
  void zoom(double factor);
  void scrollBy(int pixels);
  void revealLane(Lane::Kind kind, uint32_t index);
  void revealSlice(SliceId slice);
  // Nothing while the pointer is outside or dragging.
  void setPointer(std::optional<QPointF> pointer);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  TimelineGeometry timelineGeometry() const;
  void invalidate();
  void updateScrollBar();
  void paintSelection(QPainter& painter, const TimelineFrame& frame) const;
  void paintHover(QPainter& painter, const TimelineFrame& frame, QPointF pointer) const;

  ViewState& state_;
  QScrollBar* scrollBar_;
  std::optional<QPointF> pointer_;
  TimelinePainter painter_;
  QImage image_;
  bool imageIsCurrent_ = false;
};

}  // namespace opscope
