#pragma once

#include "views/pages/timeline/timeline_view.h"

namespace opscope {

// Gives the timeline its commands and their keys.
void addTimelineCommands(TimelineView& view);

}  // namespace opscope
