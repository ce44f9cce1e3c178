#pragma once

#include <QImage>
#include <QPainter>

#include "views/canvas/axes.h"
#include "views/pages/timeline/scene.h"

// Two ways to the same plot: as pixels, which is quick, and as shapes, which any device takes.
namespace opscope {

// `image` has the frame's pixel ratio, and holds its geometry.
void rasterisePlot(QImage& image, const TimelineFrame& frame, const TimelineScene& scene, const Ruler& ruler);
void drawPlot(QPainter& painter, const TimelineFrame& frame, const TimelineScene& scene, const Ruler& ruler);

}  // namespace opscope
