#pragma once

#include <QRgb>
#include <vector>

#include "views/pages/timeline/frame.h"

namespace opscope {

// The plot as runs of colour and labels. Runs and curves are in device pixels, from the plot's corner.
struct TimelineScene {
  struct Run {
    int left;
    int right;
    QRgb fill;
    QRgb edge;
  };
  struct Band {
    int top;
    int bottom;
    bool edgeAbove;
    bool edgeBelow;
    size_t firstRun;
    size_t endRun;
  };
  struct Curve {
    int top;
    int bottom;
    int baseline;
    std::vector<std::pair<int, int>> columns;  // From the highest to the lowest y that the line takes in each.
  };
  struct Label {
    QRectF rect;  // Logical, as are hatches.
    OpId op;
    QRgb ink;
    bool pinned;
  };

  std::vector<Run> runs;
  std::vector<Band> bands;
  std::vector<Curve> curves;
  std::vector<Label> labels;
  std::vector<QRectF> hatches;  // Waits.
  EnumSet<OpClass> classes;     // Those that are drawn.
};

TimelineScene layOutTimeline(const TimelineFrame& frame);

}  // namespace opscope
