#pragma once

#include <QPainter>
#include <span>

#include "views/pages/timeline/frame.h"

namespace opscope {

// The other end of an arrow of the selection.
struct FlowEnd {
  SliceId slice;
  QRectF rect;
  bool isSource;
};

// At the plot's edge, it says where an arrow leads that leaves the screen.
struct Signpost {
  QRectF rect;
  QString text;
};

// At most one for each edge.
std::vector<Signpost> signpostsFor(const TimelineFrame& frame, SliceId selection, std::span<const FlowEnd> ends);
void paintSignposts(QPainter& painter, const TimelineFrame& frame, std::span<const Signpost> signposts);

}  // namespace opscope
