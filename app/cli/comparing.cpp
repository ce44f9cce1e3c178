#include "app/cli/comparing.h"

#include "model/base/errors.h"
#include "model/session/baselines.h"

namespace opscope::cli {

std::optional<Comparison> compareWith(Invocation& invocation, const std::vector<std::string>& baselinePaths,
                                      const Capture& next) {
  Baselines baselines(next);
  // Path by path, so that --profile and --merge apply to each repeat.
  for (const std::string& path : baselinePaths) {
    if (baselines.add(path, invocation.load({path}, {.asDigests = true})))
      invocation.report(next->file + " is the new run, so it is left out of the baseline.");
  }
  if (invocation.failed() || !next || baselines.empty()) return std::nullopt;
  auto comparison = baselines.compare();
  if (comparison.ok()) return *std::move(comparison);
  invocation.fail(std::string(comparison.status().message()) + ". " + adviceOf(comparison.status()));
  return std::nullopt;
}

std::optional<Comparison> compareLastPath(Invocation& invocation) {
  std::vector<std::string> paths = invocation.paths();
  if (paths.size() == 1) invocation.fail("name the baseline, or several repeats of it, and then the new run");
  if (invocation.failed()) return std::nullopt;
  const auto next = invocation.onlyOne(invocation.load({paths.back()}, {.asDigests = true}), "the new run is");
  paths.pop_back();
  return compareWith(invocation, paths, next);
}

}  // namespace opscope::cli
