#pragma once

#include <QContextMenuEvent>

#include "views/pages/timeline/timeline_view.h"

namespace opscope {

// For the slice, track, group or series under the pointer; from the keyboard, for the selection.
void showTimelineMenu(TimelineView& view, const QContextMenuEvent& event);

}  // namespace opscope
