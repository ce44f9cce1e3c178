#pragma once

#include <QPainter>
#include <span>

#include "views/pages/timeline/frame.h"
#include "views/state/view_state.h"

// What is drawn over a frame: cheap, so that it can change without the frame being painted again.
namespace opscope {

// Where a slice is, or would be if its lane were scrolled into view.
QRectF rectOf(const TimelineFrame& frame, const Lanes& lanes, int scroll, SliceId slice);

void paintArea(QPainter& painter, const TimelineFrame& frame, const Area& area);
// Veils the time outside `range`.
void paintOutside(QPainter& painter, const TimelineFrame& frame, TimeRange range);
// What each mark hides of the ruler.
std::vector<QRectF> rectsOf(const TimelineFrame& frame, std::span<const Mark> marks);
void paintMarks(QPainter& painter, const TimelineFrame& frame, std::span<const Mark> marks);
void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to, const Theme& theme);

}  // namespace opscope
