#pragma once

#include "model/digest/ranks/heat.h"
#include "views/canvas/figure.h"
#include "views/cards/card.h"

namespace opscope {

struct RanksLook {
  Heat shown = Heat::Late;
  std::vector<size_t> open;  // The ranks that are on the timeline.
};

Cards ranksCards(const std::shared_ptr<const Run>& run, const RanksLook& look, size_t mostRows = SIZE_MAX);
Figure ranksFigure(const std::shared_ptr<const Run>& run, const RanksLook& look);

}  // namespace opscope
