#pragma once

#include "views/canvas/figure.h"
#include "views/pages/timeline/overlays.h"

namespace opscope {

struct TimelineSetting {
  TimeRange range;
  Lanes lanes;
  int scroll = 0;  // The figure starts at this height of the lanes.
  std::vector<Mark> marks;
  std::shared_ptr<const SliceSet> highlight;
};

Figure timelineFigure(const Document& document, const TimelineSetting& setting);

}  // namespace opscope
