#pragma once

#include <QPainter>

#include "views/pages/timeline/frame.h"

namespace opscope {

// The notes' labels lie in a strip below the plot, where they hide neither slices nor each other.
struct NoteLabel {
  QRectF rect;
  QString text;
  std::optional<size_t> note;  // Absent for the count of those that found no room.
};

// It does not depend on the zoom, so the plot keeps its size.
int notesHeightOf(const Document& document);
std::vector<NoteLabel> layOutNotes(const TimelineFrame& frame);
void paintNotes(QPainter& painter, const TimelineFrame& frame);

}  // namespace opscope
