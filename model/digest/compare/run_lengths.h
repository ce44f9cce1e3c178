#pragma once

#include <optional>

#include "model/digest/compare/matching.h"

namespace opscope {

// Where nothing says how long the runs were: the calls of a typical op in each, since a loop's ops are called in
// proportion to its length. Nothing if no op is in all runs.
std::optional<std::vector<double>> lengthsFromCalls(const std::vector<MatchedItem>& rows);

// An op that is called as often in every run, such as set-up, does not grow with the run. Scales it as if it did, so
// that dividing by the lengths leaves it alone. `rows` point into `runs`.
void scaleFixedOps(const std::vector<MatchedItem>& rows, const std::vector<double>& lengths,
                   std::span<std::vector<RunItem>> runs);

}  // namespace opscope
