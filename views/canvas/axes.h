#pragma once

#include <QPainter>
#include <functional>
#include <vector>

#include "model/analysis/series/series_levels.h"
#include "views/canvas/theme.h"

namespace opscope {

// One origin, and then offsets from it in steps of 1, 2 or 5, so that labels stay short at any zoom.
struct Ruler {
  struct Tick {
    double x;  // From the left of the plot.
    QString label;
  };

  QString origin;  // Empty when it is 0.
  std::vector<Tick> ticks;
};

Ruler rulerFor(const PixelScale& scale, const Clock& clock);

// For a profile whose series run over its dumps: their steps.
Ruler rulerFor(const PixelScale& scale, const std::vector<Dump>& dumps);

// Its ticks hang from the top of `bounds`, from `plotLeft` on, and its origin stands at the left.
void paintRuler(QPainter& painter, const Ruler& ruler, const QRectF& bounds, double plotLeft, const Theme& theme);

// Maps values to places from 0 to 1, with round ticks.
class ValueAxis {
 public:
  struct Tick {
    double place;
    QString label;
  };

  // Both are widened to round ends. A logarithmic one needs `values` above 0.
  static ValueAxis linear(ValueRange values, Unit unit, int mostSteps);
  static ValueAxis logarithmic(ValueRange values, const std::function<std::string(double)>& format, int mostSteps);

  // Values beyond its ends are held to them.
  double placeOf(double value) const;
  double lowest() const;
  const std::vector<Tick>& ticks() const { return ticks_; }
  double yOf(double value, const QRectF& plot) const { return plot.bottom() - (placeOf(value) * plot.height()); }
  double xOf(double value, const QRectF& plot) const { return plot.left() + (placeOf(value) * plot.width()); }

  // Rules across `plot`, with their labels to its left, or in the 18 pixels below it.
  void paintAtLeft(QPainter& painter, const QRectF& plot, const Theme& theme) const;
  void paintBelow(QPainter& painter, const QRectF& plot, const Theme& theme) const;

 private:
  double low_ = 0;
  double high_ = 1;
  bool logarithmic_ = false;
  std::vector<Tick> ticks_;
};

}  // namespace opscope
