#include "views/pages/compare/paired_histograms.h"

#include <algorithm>

#include "model/analysis/ops/histogram.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kLabelWidth = 190;
constexpr int kPlotHeight = 52;

void paintOne(Canvas& canvas, const QRectF& plot, const Histogram& histogram, const QString& title,
              const QColor& fill) {
  const Theme& theme = canvas.theme;
  const TextStyle small{textFont(text_size::kAxis), theme.muted};
  const QRectF line(plot.left() - kLabelWidth, plot.top() + 2, kLabelWidth - 8, 16);
  drawLine(canvas.painter, line, title, {textFont(text_size::kTable, QFont::DemiBold), theme.text});
  drawLine(canvas.painter, line.translated(0, 16), qt(countOf(histogram.calls, "call")), small);
  drawHorizontalRule(canvas.painter, plot.left(), plot.right(), plot.bottom(), theme.strongRule());
  if (histogram.calls == 0) return;
  drawLine(canvas.painter, line.translated(0, 32),
           qt("p50 " + formatDuration(histogram.spread.p50Ns) + ", p99 " + formatDuration(histogram.spread.p99Ns)),
           small);
  const auto most = static_cast<double>(std::ranges::max(histogram.counts));
  const double pitch = plot.width() / static_cast<double>(histogram.counts.size());
  for (size_t bin = 0; bin < histogram.counts.size(); ++bin) {
    if (histogram.counts[bin] == 0) continue;
    const double height = std::max(plot.height() * static_cast<double>(histogram.counts[bin]) / most, 2.0);
    canvas.painter.fillRect(
        QRectF(plot.left() + (static_cast<double>(bin) * pitch), plot.bottom() - height, pitch - 1, height), fill);
  }
}

}  // namespace

void paintPairedHistograms(Canvas& canvas, const QRectF& rect, const ComparedItem& row) {
  const std::vector<Histogram> both = histogramsOf(
      std::array<SketchOnClock, 2>{{{&row.base.lengths, row.base.nsPerTick}, {&row.next.lengths, row.next.nsPerTick}}});
  const QRectF plot(rect.left() + kLabelWidth + 18, rect.top() + 6, rect.width() - kLabelWidth - 18, kPlotHeight);
  paintOne(canvas, plot, both[0], "Baseline", canvas.theme.strongRule());
  paintOne(canvas, plot.translated(0, kPlotHeight + 8), both[1], "New", canvas.theme.accent);
  const QRectF axis(plot.left(), plot.bottom() + kPlotHeight + 10, plot.width(), 16);
  const auto label = [&](const QString& text, Qt::Alignment side) {
    drawLine(canvas.painter, axis, text, {textFont(text_size::kAxis), canvas.theme.muted, side});
  };
  label(qt(formatDuration(both[0].lowNs)), Qt::AlignLeft);
  label(both[0].logarithmic ? "total time of a call, log scale" : "total time of a call", Qt::AlignHCenter);
  label(qt(formatDuration(both[0].highNs)), Qt::AlignRight);
}

}  // namespace opscope
