#pragma once

#include <vector>

#include "views/state/view_state.h"
#include "views/view_spec.h"

namespace opscope {

// The scope's range is what is in view, and its filter is what is lit.
struct TimelineOptions {
  std::vector<Mark> marks;
  LaneChanges lanes;
  int scroll = 0;
  bool lightsPath = false;

  bool operator==(const TimelineOptions&) const = default;
};

extern const ViewSpec kTimelineView;

}  // namespace opscope
