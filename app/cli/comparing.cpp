#include "app/cli/comparing.h"

#include "model/base/errors.h"
#include "model/session/baselines.h"

namespace opscope::cli {

std::optional<GroupBy> comparedBy(Invocation& invocation) {
  if (invocation.value("by") == idOf(GroupBy::Name)) return invocation.folded(std::nullopt);
  return invocation.failed() ? std::nullopt : invocation.folded(invocation.choice("by", kOwnerGroupings));
}

std::optional<Comparison> compareWith(Invocation& invocation, const std::vector<std::string>& baselinePaths,
                                      const Profiles& next) {
  const std::optional<GroupBy> by = comparedBy(invocation);
  Baselines baselines(next);
  // Path by path, so that --profile and --merge apply to each repeat.
  for (const std::string& path : baselinePaths) {
    if (baselines.add(path, invocation.load({path}, {.asDigests = true, .withOwners = by.has_value()})))
      invocation.report(next[0]->file + " is the new run, so it is left out of the baseline.");
  }
  if (invocation.failed() || next.empty() || baselines.empty()) return std::nullopt;
  auto comparison = baselines.compare(by);
  if (comparison.ok()) return *std::move(comparison);
  invocation.fail(std::string(comparison.status().message()) + ". " + adviceOf(comparison.status()));
  return std::nullopt;
}

std::optional<Comparison> compareLastPath(Invocation& invocation) {
  std::vector<std::string> paths = invocation.paths();
  if (const Workspace* workspace = invocation.workspace()) {
    const std::vector<std::string> baselines = workspace->pathsOf(WorkspaceInput::Role::Baseline);
    paths.insert(paths.begin(), baselines.begin(), baselines.end());
  }
  if (paths.size() == 1) invocation.fail("name the baseline, or several repeats of it, and then the new run");
  const bool withOwners = comparedBy(invocation).has_value();
  if (invocation.failed()) return std::nullopt;
  const Profiles next = invocation.load({paths.back()}, {.asDigests = true, .withOwners = withOwners});
  if (!areRanksOfOneJob(next)) invocation.onlyOne(next, "the new run is");
  paths.pop_back();
  return compareWith(invocation, paths, next);
}

}  // namespace opscope::cli
