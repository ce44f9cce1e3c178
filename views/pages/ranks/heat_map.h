#pragma once

#include "model/digest/ranks/heat.h"
#include "views/cards/card.h"

namespace opscope {

// A row for each rank and a column for each step. Where they are too many, a cell shows the highest of its own.
Card heatMapCard(const std::shared_ptr<const Run>& run, Heat shown);

}  // namespace opscope
