#include "app/window/busy_sign.h"

#include "views/canvas/text.h"
#include "views/controls/style.h"

namespace opscope {

BusySign::BusySign(std::function<bool()> busy) : busy_(std::move(busy)) {
  setFixedSize(96, 24);
  setAccessibleName("Working");
  timer_.setInterval(80);
  connect(&timer_, &QTimer::timeout, this, [this] {
    const int before = std::exchange(ticks_, busy_() ? ticks_ + 1 : 0);
    if (std::max(before, ticks_) >= kQuietTicks) update();
  });
}

void BusySign::showEvent(QShowEvent* /*event*/) { timer_.start(); }

void BusySign::hideEvent(QHideEvent* /*event*/) { timer_.stop(); }

void BusySign::paintEvent(QPaintEvent* /*event*/) {
  constexpr int kDegree = 16;  // In Qt's angles.
  if (!shows()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(currentTheme().accent, 2, Qt::SolidLine, Qt::RoundCap));
  painter.drawArc(QRectF(4, 6, 12, 12), -(ticks_ % 12) * 30 * kDegree, 270 * kDegree);
  drawLine(painter, rect().adjusted(24, 0, 0, 0), "Working…", {textFont(text_size::kTable), currentTheme().muted});
}

}  // namespace opscope
