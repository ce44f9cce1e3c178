#pragma once

#include <QPainter>
#include <vector>

#include "views/canvas/axes.h"
#include "views/pages/timeline/frame.h"

// The strips above the plot: minimap, ruler and steps.
namespace opscope {

void paintRuler(QPainter& painter, const TimelineFrame& frame, const Ruler& ruler);
void paintSteps(QPainter& painter, const TimelineFrame& frame);
// The whole profile, with a window on the part that is shown, and beside it a bar for each step.
// `map` is kept from frame to frame of one profile.
void paintMinimap(QPainter& painter, const TimelineFrame& frame, QImage& map);

// The step under a point of the steps strip, or of the bars beside the minimap; null if there is none.
const Step* stepAt(const TimelineFrame& frame, QPointF point);

}  // namespace opscope
