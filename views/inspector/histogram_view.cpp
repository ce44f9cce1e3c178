#include "views/inspector/histogram_view.h"

#include <QMouseEvent>
#include <algorithm>
#include <numeric>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/style.h"

namespace opscope {
namespace {

constexpr int kCaptionHeight = 24;
constexpr int kBarsHeight = 52;
constexpr int kAxisHeight = 22;

}  // namespace

HistogramView::HistogramView(QWidget* parent) : QWidget(parent) {
  setAccessibleName("Histogram of call lengths");
  setFixedHeight(kCaptionHeight + kBarsHeight + kAxisHeight);
}

void HistogramView::present(Histogram histogram, OpClass opClass, std::optional<double> markedNs) {
  histogram_ = std::move(histogram);
  opClass_ = opClass;
  markedNs_ = markedNs;
  brush_.reset();
  setCursor(markedNs ? Qt::ArrowCursor : Qt::CrossCursor);
  setToolTip(markedNs ? "All calls of this op; the pointer marks this one"
                      : "Drag to light up only the calls of some lengths");
  update();
}

size_t HistogramView::binAt(double x) const {
  return histogram_.binOf(histogram_.nsAt(std::clamp(x / width(), 0.0, 1.0)));
}

QString HistogramView::caption() const {
  const QString calls = qt(countOf(histogram_.calls, "call"));
  if (!brush_) return QString("%1, median %2").arg(calls, qt(formatDuration(histogram_.spread.p50Ns)));
  const auto inside = std::span(histogram_.counts).subspan(brush_->first, brush_->second - brush_->first + 1);
  return QString("%1 of %2").arg(qt(formatCount(std::accumulate(inside.begin(), inside.end(), int64_t{0}))), calls);
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
  if (histogram_.counts.empty()) return;
  const Theme& theme = currentTheme();
  QPainter painter(this);
  const TextStyle style{textFont(text_size::kAxis), theme.muted};
  drawLine(painter, QRectF(0, 0, width(), kCaptionHeight - 6), caption(), style);
  const double floor = kCaptionHeight + kBarsHeight;
  const double pitch = width() / static_cast<double>(histogram_.counts.size());
  const auto tallest = static_cast<double>(std::ranges::max(histogram_.counts));
  for (size_t bin = 0; bin < histogram_.counts.size(); ++bin) {
    if (histogram_.counts[bin] == 0) continue;
    const double height =
        std::max(2.0, std::round(kBarsHeight * static_cast<double>(histogram_.counts[bin]) / tallest));
    const bool lit = !brush_ || (bin >= brush_->first && bin <= brush_->second);
    const double left = std::round(static_cast<double>(bin) * pitch);
    painter.fillRect(QRectF(left, floor - height, std::round(static_cast<double>(bin + 1) * pitch) - left - 1, height),
                     mixed(theme.edgeOf(opClass_), theme.canvas, lit ? 1 : 0.25));
  }
  drawHorizontalRule(painter, 0, width(), floor, theme.strongRule());
  const QRectF axis(0, floor + 6, width(), kAxisHeight - 6);
  drawLine(painter, axis, qt(formatDuration(histogram_.lowNs)), style);
  drawLine(painter, axis, qt(formatDuration(histogram_.highNs)), {style.font, theme.muted, Qt::AlignRight});
  if (histogram_.logarithmic) drawLine(painter, axis, "log scale", {style.font, theme.muted, Qt::AlignHCenter});
  if (!markedNs_) return;
  const QPointF tip((static_cast<double>(histogram_.binOf(*markedNs_)) + 0.5) * pitch, floor + 1);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.text);
  painter.drawPolygon(QPolygonF(QList<QPointF>{tip, tip + QPointF(-4, 6), tip + QPointF(4, 6)}));
}

void HistogramView::mousePressEvent(QMouseEvent* event) {
  if (markedNs_ || histogram_.counts.empty()) return;
  pressedBin_ = binAt(event->position().x());
  const std::pair one(pressedBin_, pressedBin_);
  brush_ = brush_ == one || histogram_.counts[pressedBin_] == 0 ? Bins() : one;
  emit brushed(brush_);
  update();
}

void HistogramView::mouseMoveEvent(QMouseEvent* event) {
  if (markedNs_ || histogram_.counts.empty()) return;
  const size_t bin = binAt(event->position().x());
  if (bin == pressedBin_ && !brush_) return;
  brush_ = std::pair(std::min(bin, pressedBin_), std::max(bin, pressedBin_));
  emit brushed(brush_);
  update();
}

}  // namespace opscope
