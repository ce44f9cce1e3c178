#pragma once

#include <span>
#include <vector>

#include "model/digest/compare/run_items.h"

namespace opscope {

// One thing as each run has it; null where a run has none.
using MatchedItem = std::vector<const RunItem*>;

// Pairs by the surest key first. Several items with one key are paired in the order of their names.
std::vector<MatchedItem> matchItems(std::span<const std::vector<RunItem>> runs);

}  // namespace opscope
