#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/invocation.h"
#include "model/digest/compare/comparison.h"

namespace opscope::cli {

// The grouping that --by and --fold-layers ask a comparison for; nothing for one op by op.
std::optional<GroupBy> comparedBy(Invocation& invocation);

// `next` is one profile, or the ranks of a job. Both give nothing if the invocation failed.
std::optional<Comparison> compareWith(Invocation& invocation, const std::vector<std::string>& baselinePaths,
                                      const Profiles& next);
// With the paths before it as the baselines.
std::optional<Comparison> compareLastPath(Invocation& invocation);

}  // namespace opscope::cli
