#pragma once

#include <optional>

#include "views/controls/hover_card.h"
#include "views/pages/timeline/frame.h"

namespace opscope {

// What lies under a point of a frame.
struct Hit {
  std::optional<Lane> lane;
  bool onHeader = false;
  bool onPin = false;
  Crowd slices;  // One, or several that are too narrow to tell apart.
  const Step* step = nullptr;
  const Sample* sample = nullptr;

  SliceId slice() const { return slices.longest; }
};

Hit hitTest(const TimelineFrame& frame, QPointF point);

// The lane at a height, or the nearest one if there is none.
std::optional<Lane> laneNear(const TimelineFrame& frame, double y);

std::optional<HoverCard> hoverCardFor(const Hit& hit, const Document& document);

}  // namespace opscope
