#pragma once

#include "app/cli/invocation.h"
#include "model/digest/compare/comparison.h"

namespace opscope::cli {

// Both give nothing if the invocation failed.
std::optional<Comparison> compareWith(Invocation& invocation, const std::vector<std::string>& baselinePaths,
                                      const Capture& next);
// With the paths before it as the baselines.
std::optional<Comparison> compareLastPath(Invocation& invocation);

}  // namespace opscope::cli
