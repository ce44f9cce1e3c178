#include "views/pages/metrics/plot_view.h"

#include <QMouseEvent>

#include "views/controls/glide_keys.h"
#include "views/controls/widgets.h"

namespace opscope {

PlotView::PlotView(ViewState& state, QWidget* parent) : CardView(state, parent), state_(state) {
  connect(&state, &ViewState::viewportChanged, this, &PlotView::followState);
  connect(&state, &ViewState::lanesChanged, this, &PlotView::followState);
  connect(new GlideKeys(this), &GlideKeys::moved, this, [this](double zoomFactor, double panShare) {
    zoom(zoomFactor);
    pan(panShare);
  });
  addCommand(this, "Fit the whole profile", "0", [this] { fitAll(); });
  addCommand(this, "Back to the previous view", "Alt+Left", [this] { state_.changeViewport(&Viewport::back); });
  addCommand(this, "Forward to the next view", "Alt+Right", [this] { state_.changeViewport(&Viewport::forward); });
  followState();
}

void PlotView::followState() {
  look_->range = state_.viewport().range();
  look_->pinned = state_.lanes().pinnedSeries();
  look_->cursor.reset();
  if (const QRectF* plot = plotUnderPointer()) {
    const Ticks time = timeAt(*plot, pointer()->x());
    constexpr Ticks kDump = Clock::kTicksPerDump;
    const Ticks lastDump = state_.profile().duration - 1;
    look_->cursor = state_.profile().hasTimeAxis() ? time : (std::min(time, lastDump) / kDump * kDump) + (kDump / 2);
  }
  viewport()->update();
}

const QRectF* PlotView::plotUnderPointer() const {
  if (!pointer()) return nullptr;
  const auto plot = std::ranges::find_if(timePlots(), [&](const QRectF& one) { return one.contains(*pointer()); });
  return plot == timePlots().end() ? nullptr : &*plot;
}

Ticks PlotView::timeAt(const QRectF& plot, double x) const {
  return PixelScale{look_->range, qRound(plot.width())}.timeAt(std::clamp(x - plot.left(), 0.0, plot.width()));
}

void PlotView::zoom(double factor) {
  const QRectF* plot = plotUnderPointer();
  const double anchor = plot != nullptr ? (pointer()->x() - plot->left()) / plot->width() : 0.5;
  state_.changeViewport([&](Viewport& viewport) { viewport.zoom(factor, anchor); });
}

void PlotView::pan(double shareOfWidth) {
  state_.changeViewport([&](Viewport& viewport) { viewport.pan(shareOfWidth); });
}

void PlotView::fitAll() {
  state_.changeViewport([](Viewport& viewport) { viewport.jumpTo(viewport.whole()); });
}

bool PlotView::viewportEvent(QEvent* event) {
  const bool handled = CardView::viewportEvent(event);
  if (event->type() == QEvent::Leave) followState();
  return handled;
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  CardView::mouseMoveEvent(event);
  const double x = event->position().x();
  if (drag_ && drag_->pans) {
    pan((std::exchange(drag_->x, x) - x) / drag_->plot.width());
  } else if (drag_ && std::abs(x - drag_->x) > 3) {
    look_->dragged = {timeAt(drag_->plot, std::min(x, drag_->x)), timeAt(drag_->plot, std::max(x, drag_->x))};
  }
  followState();
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  CardView::mouseMoveEvent(event);
  const QRectF* plot = plotUnderPointer();
  if (plot == nullptr) return CardView::mousePressEvent(event);
  drag_ = {*plot, event->position().x(), event->modifiers().testFlag(Qt::ShiftModifier)};
}

void PlotView::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (const std::optional<Drag> drag = std::exchange(drag_, std::nullopt); drag && !drag->pans && !look_->dragged)
    emit clicked({timeAt(drag->plot, std::floor(drag->x)), timeAt(drag->plot, std::floor(drag->x) + 1)});
  if (const auto range = std::exchange(look_->dragged, std::nullopt)) {
    state_.changeViewport([&](Viewport& viewport) { viewport.jumpTo(*range); });
  }
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (plotUnderPointer() == nullptr) return CardView::mousePressEvent(event);
  fitAll();
}

void PlotView::wheelEvent(QWheelEvent* event) {
  constexpr double kPanPerNotch = 0.1;
  const QPoint turn = event->angleDelta();
  if (event->modifiers().testFlag(Qt::ControlModifier)) return zoom(zoomFactorOfWheel(turn.y()));
  if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
    return pan(-kPanPerNotch * (turn.x() != 0 ? turn.x() : turn.y()) / int{QWheelEvent::DefaultDeltasPerStep});
  }
  CardView::wheelEvent(event);
}

}  // namespace opscope
