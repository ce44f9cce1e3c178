#pragma once

#include "model/analysis/ops/flame.h"
#include "model/digest/ranks/heat.h"
#include "views/catalog.h"
#include "views/pages/blocks/blocks_painter.h"
#include "views/state/lanes.h"

namespace opscope {

// All that decides what a figure shows. The window and the command line both make their figures from one.
struct FigureRequest {
  View view = View::Overview;
  Scope scope;
  std::optional<Section> section;
  GroupBy by = GroupBy::Name;
  std::optional<FlameRequest::Basis> basis;
  bool bottomUp = false;
  uint32_t focus = 0;  // The flame's node; or the comparison's open row, counted from 1.
  Peaks peaks;
  BlocksLook blocks;
  Query pattern;  // For the metrics, in place of the scope's filter.
  bool asRates = true;
  std::optional<Heat> heat;
  std::vector<TimeRange> marks;
  LaneChanges lanes;
  int scroll = 0;
};

// The document must have data for the view. It analyses, so the window calls it beside its own thread.
Figure figureFor(const Document& document, const FigureRequest& request);

}  // namespace opscope
