#include "views/pages/timeline/timeline_mouse.h"

#include <cmath>

#include "views/controls/glide_keys.h"
#include "views/pages/timeline/hit_test.h"
#include "views/pages/timeline/timeline_menu.h"

namespace opscope {
namespace {

constexpr double kLeastDrag = 4;

}  // namespace

bool TimelineMouse::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
      press(static_cast<QMouseEvent&>(*event));
      return true;
    case QEvent::MouseMove:
      move(static_cast<QMouseEvent&>(*event));
      return true;
    case QEvent::MouseButtonRelease:
      release(static_cast<QMouseEvent&>(*event));
      return true;
    case QEvent::MouseButtonDblClick:
      doubleClick(static_cast<QMouseEvent*>(event)->position());
      return true;
    case QEvent::ContextMenu:
      showTimelineMenu(view_, static_cast<QContextMenuEvent&>(*event));
      return true;
    case QEvent::Wheel:
      wheel(static_cast<QWheelEvent&>(*event));
      return true;
    case QEvent::NativeGesture: {
      const auto& gesture = static_cast<QNativeGestureEvent&>(*event);
      if (gesture.gestureType() == Qt::ZoomNativeGesture) view_.zoom(std::exp(gesture.value()));
      return true;
    }
    case QEvent::Leave:
      view_.setPointer(std::nullopt);
      return false;
    default:
      return false;
  }
}

Ticks TimelineMouse::minimapTimeAt(double x) const {
  const QRect map = view_.frame().geometry.minimap;
  return PixelScale{view_.viewport().whole(), map.width()}.timeAt(std::clamp<double>(x - map.left(), 0, map.width()));
}

void TimelineMouse::press(const QMouseEvent& event) {
  const TimelineFrame frame = view_.frame();
  pressedAt_ = lastAt_ = event.position();
  pressedTime_ = frame.timeAt(pressedAt_.x());
  pressedRange_ = frame.range;
  pressedLane_ = pressedAt_.y() < frame.geometry.plot.top() ? std::nullopt : laneNear(frame, pressedAt_.y());
  drag_ = event.button() == Qt::LeftButton ? Drag::Undecided : Drag::None;
  if (event.button() == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier)) {
    drag_ = Drag::Pan;
    view_.setCursor(Qt::ClosedHandCursor);
  } else if (drag_ == Drag::Undecided && QRectF(frame.geometry.minimap).contains(pressedAt_)) {
    pressedTime_ = minimapTimeAt(pressedAt_.x());
    const TimeRange near{minimapTimeAt(pressedAt_.x() - kLeastDrag), minimapTimeAt(pressedAt_.x() + kLeastDrag)};
    drag_ = frame.range != view_.viewport().whole() && near.clippedTo(frame.range).valid() ? Drag::MoveWindow
                                                                                           : Drag::DrawWindow;
  }
}

void TimelineMouse::move(const QMouseEvent& event) {
  const QPointF point = event.position();
  const QRect plot = view_.frame().geometry.plot;
  const bool moved = std::abs(point.x() - pressedAt_.x()) >= kLeastDrag;
  if (drag_ == Drag::Undecided && pressedAt_.x() >= plot.left() && moved) {
    drag_ = Drag::Area;
    view_.state().select(kNoSlice);
  }
  const Ticks onMap = minimapTimeAt(point.x());
  const auto show = [&](TimeRange range) { view_.changeViewport([&](Viewport& viewport) { viewport.show(range); }); };
  if (drag_ == Drag::Area) dragArea(point);
  if (drag_ == Drag::MoveWindow)
    show({pressedRange_.begin + onMap - pressedTime_, pressedRange_.end + onMap - pressedTime_});
  if (drag_ == Drag::DrawWindow && moved) show({std::min(onMap, pressedTime_), std::max(onMap, pressedTime_)});
  if (drag_ == Drag::Pan) {
    view_.changeViewport([&](Viewport& viewport) { viewport.pan((lastAt_.x() - point.x()) / plot.width()); });
    view_.scrollBy(qRound(lastAt_.y()) - qRound(point.y()));
  }
  lastAt_ = point;
  view_.setPointer(drag_ == Drag::None || drag_ == Drag::Undecided ? std::optional(point) : std::nullopt);
}

void TimelineMouse::release(const QMouseEvent& event) {
  const Drag drag = std::exchange(drag_, Drag::None);
  if (drag == Drag::Undecided) click(pressedAt_);
  if (drag == Drag::DrawWindow && view_.viewport().range() == pressedRange_) {
    view_.changeViewport(
        [&](Viewport& viewport) { viewport.jumpTo(viewport.centredOn({pressedTime_, pressedTime_})); });
  }
  view_.unsetCursor();
  view_.setPointer(view_.rect().contains(event.pos()) ? std::optional(event.position()) : std::nullopt);
}

void TimelineMouse::click(QPointF point) {
  if (const std::optional<size_t> note = view_.noteAt(point)) return view_.state().showNote(*note);
  const Hit hit = hitTest(view_.frame(), point);
  ViewState& state = view_.state();
  if (hit.step != nullptr) return state.enterStep(*hit.step);
  if (hit.lane && (hit.onHeader || hit.lane->folded)) {
    return state.changeLanes(
        [&](Lanes& lanes) { hit.onPin ? lanes.togglePin(*hit.lane) : lanes.toggleFold(*hit.lane); });
  }
  // A click inside the area may be the first of the two that commit it.
  if (const auto& area = state.area(); area && !area->range.clippedTo({pressedTime_, pressedTime_}).valid())
    state.setArea(std::nullopt);
  state.select(hit.slice());
}

void TimelineMouse::doubleClick(QPointF point) {
  const Hit hit = hitTest(view_.frame(), point);
  if (hit.onHeader) return click(point);
  if (hit.slice() == kNoSlice) return view_.state().commitArea();
  view_.state().select(hit.slice());
  const TimeRange range = view_.state().profile().slices.range(hit.slice());
  view_.changeViewport([&](Viewport& viewport) { viewport.jumpTo(Viewport::framing(range, 0.1)); });
}

void TimelineMouse::wheel(const QWheelEvent& event) {
  const QPointF pixels = event.pixelDelta().isNull() ? QPointF(event.angleDelta()) / 2 : QPointF(event.pixelDelta());
  view_.setPointer(event.position());
  if (event.modifiers().testFlag(Qt::ControlModifier)) return view_.zoom(zoomFactorOfWheel(event.angleDelta().y()));
  const bool sideways = event.modifiers().testFlag(Qt::ShiftModifier) || std::abs(pixels.x()) > std::abs(pixels.y());
  if (!sideways) return view_.scrollBy(-qRound(pixels.y()));
  const double across = pixels.x() != 0 ? pixels.x() : pixels.y();
  view_.changeViewport([&](Viewport& viewport) { viewport.pan(-across / view_.frame().geometry.plot.width()); });
}

void TimelineMouse::dragArea(QPointF point) {
  const TimelineFrame frame = view_.frame();
  const Ticks time = std::clamp(frame.timeAt(point.x()), frame.range.begin, frame.range.end);
  Area area{TimeRange{std::min(time, pressedTime_), std::max(time, pressedTime_)}.clippedTo(frame.profile().range())};
  if (const auto lane = laneNear(frame, point.y()); lane && pressedLane_)
    area.tracks = view_.lanes().tracksBetween(*pressedLane_, *lane);
  if (area.tracks.size() == frame.profile().tracks.size()) area.tracks.clear();
  if (area.range.length() > 0) view_.state().setArea(std::move(area));
}

}  // namespace opscope
