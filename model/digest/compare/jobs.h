#pragma once

#include <vector>

#include "model/digest/compare/run_items.h"

namespace opscope {

// One run of a program: a profile, or one for each of its ranks.
using ComparedRun = std::vector<const Digest*>;

// The mean over the ranks, with the step time of the slowest, which the others wait for.
RunItems meanOfRanks(std::vector<RunItems> ranks);

}  // namespace opscope
