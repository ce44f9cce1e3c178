#pragma once

#include <QImage>
#include <QPainter>

#include "views/canvas/axes.h"
#include "views/canvas/label_cache.h"
#include "views/pages/timeline/scene.h"

namespace opscope {

// Paints frames of one profile: everything but what follows the pointer and the selection.
class TimelinePainter {
 public:
  // `image` has the frame's pixel ratio, and holds its geometry.
  void paint(QImage& image, const TimelineFrame& frame);
  // For figures.
  void paint(QPainter& painter, TimelineFrame frame);

 private:
  void paintAroundPlot(QPainter& painter, const TimelineFrame& frame, TimelineScene& scene, const Ruler& ruler);
  void paintLabels(QPainter& painter, const TimelineFrame& frame, TimelineScene& scene);

  QImage map_;
  bool knowsRivals_ = false;
  LabelCache labels_{textFont(text_size::kTable)};
};

// A lane's name; a pinned one says which group it came from.
QString titleOf(const Lane& lane, const Profile& profile);

// Where a lane's pin is, in the headers.
QRectF pinRectOf(const TimelineFrame& frame, const Lane& lane);

}  // namespace opscope
