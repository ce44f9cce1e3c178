#include "app/cli/comparing.h"

#include "model/base/errors.h"
#include "model/digest/digest.h"

namespace opscope::cli {

std::optional<Comparison> compareWith(Invocation& invocation, const std::vector<std::string>& baselinePaths,
                                      const Capture& next) {
  std::vector<std::shared_ptr<const Digest>> baselines;
  // Path by path, so that --profile and --merge apply to each repeat.
  for (const std::string& path : baselinePaths) {
    Profiles found = invocation.load({path}, {.asDigests = true});
    if (next && dropProfilesOf(next->file, path, found))
      invocation.report(next->file + " is the new run, so it is left out of the baseline.");
    for (const Capture& repeat : found) baselines.push_back(repeat.asDigest());
  }
  if (invocation.failed() || !next || baselines.empty()) return std::nullopt;
  auto comparison = compare(baselines, *next.asDigest());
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
