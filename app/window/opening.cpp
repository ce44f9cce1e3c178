#include "app/window/opening.h"

#include "model/analysis/merge.h"
#include "model/base/errors.h"

namespace opscope {
namespace {

// A log may hold reports of other graphs too, so it is enough that one of its profiles fits.
std::optional<LoadFailure> addExecutions(std::shared_ptr<const Profile>& sum, const std::string& path,
                                         Progress& progress) {
  const LoadResult more = load(path, {}, progress);
  if (!more.failures.empty()) return more.failures[0];
  std::optional<LoadFailure> failure;
  bool added = false;
  for (const auto& profile : more.profiles) {
    auto merged = mergeExecutions(*sum, *profile);
    added = added || merged.ok();
    if (merged.ok()) {
      sum = std::make_shared<const Profile>(*std::move(merged));
    } else {
      failure = {profile->file, std::string(merged.status().message()), adviceOf(merged.status())};
    }
  }
  return added ? std::nullopt : failure;
}

}  // namespace

Opened openDocuments(const Origin& origin, Progress& progress) {
  const LoadOptions options{.inspectable = true};
  LoadResult result = origin.pasted ? loadContent(origin.path, *origin.pasted, options, progress)
                                    : load(origin.path, options, progress);
  auto& profiles = result.profiles;
  if (profiles.empty()) return {{}, std::move(result.failures)};
  if (origin.index) profiles = {profiles[std::min(*origin.index, profiles.size() - 1)]};
  for (const std::string& path : origin.added) {
    if (const auto failure = addExecutions(profiles[0], path, progress)) return {{}, {*failure}};
  }
  Opened opened{{}, std::move(result.failures)};
  progress.beginStage("Indexing", 0);
  try {
    for (const auto& profile : profiles) {
      if (!progress.cancelled) opened.documents.emplace_back(profile);
    }
  } catch (const std::bad_alloc&) {
    opened.failures.push_back(
        {origin.path, "there is not enough memory to show it", "Close other profiles, then reload."});
  }
  return opened;
}

}  // namespace opscope
