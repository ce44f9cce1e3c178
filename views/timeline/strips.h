#pragma once

#include <QPainter>
#include <vector>

#include "views/timeline/frame.h"

// The strips above the plot: minimap, ruler and steps.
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

void paintRuler(QPainter& painter, const TimelineFrame& frame, const Ruler& ruler);
void paintSteps(QPainter& painter, const TimelineFrame& frame);
// The whole profile, with a window on the part that is shown, and beside it a bar for each step.
void paintMinimap(QPainter& painter, const TimelineFrame& frame);

// The step under a point of the steps strip, or of the bars beside the minimap; null if there is none.
const Step* stepAt(const TimelineFrame& frame, QPointF point);

}  // namespace opscope
