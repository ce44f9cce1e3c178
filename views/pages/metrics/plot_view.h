#pragma once

#include "views/cards/card_view.h"
#include "views/pages/metrics/plot_card.h"
#include "views/state/view_state.h"

namespace opscope {

// Cards with plots over time: they share a cursor, and zoom with the timeline.
class PlotView final : public CardView {
  Q_OBJECT

 public:
  explicit PlotView(ViewState& state, QWidget* parent = nullptr);

  // For the cards to be made with.
  const std::shared_ptr<PlotLook>& look() const { return look_; }

 signals:
  // On a plot, without a drag. `around` is the time under that pixel.
  void clicked(opscope::TimeRange around);

 protected:
  bool viewportEvent(QEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  struct Drag {
    QRectF plot;
    double x = 0;
    bool pans = false;
  };

  const QRectF* plotUnderPointer() const;
  Ticks timeAt(const QRectF& plot, double x) const;
  void zoom(double factor);
  void pan(double shareOfWidth);
  void fitAll();
  void followState();

  ViewState& state_;
  std::shared_ptr<PlotLook> look_ = std::make_shared<PlotLook>();
  std::optional<Drag> drag_;
};

}  // namespace opscope
