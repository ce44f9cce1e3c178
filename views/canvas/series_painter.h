#pragma once

#include <QPainter>

#include "model/analysis/series/plots.h"
#include "views/canvas/axes.h"

namespace opscope {

// Draws series into a rectangle whose width is a range of time. It costs what its pixels cost, and loses no spike.
class SeriesPainter {
 public:
  enum class Style : uint8_t { Line, Area, Dashed };

  SeriesPainter(QPainter& painter, const QRectF& plot, TimeRange range, const Theme& theme)
      : painter_(painter), plot_(plot), scale_{range, std::max(qRound(plot.width()), 1)}, theme_(theme) {}

  double xOf(Ticks time) const;

  void curve(PlottedSeries::Values values, const ValueAxis& axis, const QColor& colour, Style style) const;
  // From 0 to the series' own extremes.
  void bars(PlottedSeries::Values values, const QColor& colour) const;
  void band(const IntervalUnion& times, const QColor& colour, const QString& label = {}) const;

 private:
  void denseCurve(PlottedSeries::Values values, const ValueAxis& axis, const QColor& colour, Style style) const;
  void drawRun(const QPolygonF& run, double baseline, const QColor& colour, Style style) const;

  QPainter& painter_;
  QRectF plot_;
  PixelScale scale_;
  const Theme& theme_;
};

}  // namespace opscope
