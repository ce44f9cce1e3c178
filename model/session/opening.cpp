#include "model/session/opening.h"

#include <absl/cleanup/cleanup.h>

#include "model/analysis/ops/merge.h"
#include "model/base/cancellation.h"
#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/session/baselines.h"
#include "model/session/load_run.h"

namespace opscope {
namespace {

std::optional<LoadFailure> addExecutions(Capture& sum, const Capture& more) {
  auto merged = mergeExecutions(*sum, *more);
  if (!merged.ok()) return LoadFailure{more->file, std::string(merged.status().message()), adviceOf(merged.status())};
  sum = Capture(std::make_shared<const Profile>(*std::move(merged)));
  return std::nullopt;
}

// A log may hold reports of other graphs too, so it is enough that one of its profiles fits.
std::optional<LoadFailure> addExecutions(Capture& sum, const std::string& path, const LoadOptions& options,
                                         Progress& progress) {
  const LoadResult more = load(path, options, progress);
  if (!more.failures.empty()) return more.failures[0];
  std::optional<LoadFailure> failure;
  bool added = false;
  for (const auto& profile : more.profiles) {
    if (auto misfit = addExecutions(sum, profile)) {
      failure = std::move(misfit);
    } else {
      added = true;
    }
  }
  return added ? std::nullopt : failure;
}

Opened openRun(const Origin& origin, std::shared_ptr<const Run> run, Progress& progress) {
  if (!run) {
    std::vector<std::string> paths = origin.added;
    paths.insert(paths.begin(), origin.path);
    LoadedRun loaded = loadRun(paths, {.derive = origin.derive}, progress);
    if (loaded.run.ranks.empty()) return {{}, std::move(loaded.failures)};
    for (const LoadFailure& failure : loaded.failures)
      loaded.run.warnings.push_back(failure.file + ": " + failure.cause + ". It is left out.");
    run = std::make_shared<const Run>(std::move(loaded.run));
  }
  std::vector<size_t> open = origin.openRanks;
  std::erase_if(open, [&](size_t index) { return index >= run->ranks.size(); });  // The folder may have shrunk.
  if (open.empty()) open = indicesOfRanks(*run, origin.rankNumbers);
  if (open.empty()) open = firstOpenRanks(*run);
  Opened opened = openRanks(std::move(run), open, origin.path, origin.derive, progress);
  if (!opened.documents.empty()) opened.failures.clear();
  return opened;
}

Opened openProfiles(const Origin& origin, const Kept& kept, Progress& progress) {
  if (kept.document) return {{*kept.document}};
  if (kept.run) return openRun(origin, kept.run, progress);
  const FoundFiles found = origin.pasted ? FoundFiles() : findProfiles(origin.path, {}, progress);
  if (holdsRanks(found, progress)) return openRun(origin, nullptr, progress);
  const LoadOptions options{.inspectable = true, .derive = origin.derive};
  LoadResult result = origin.pasted ? loadContent(origin.path, *origin.pasted, options, progress)
                                    : load(origin.path, options, progress);
  auto& profiles = result.profiles;
  if (profiles.empty()) return {{}, std::move(result.failures)};
  if (origin.index) profiles = {profiles[std::min(*origin.index, profiles.size() - 1)]};
  if (!origin.added.empty() && !isMergeable(*profiles[0])) {
    profiles = {};
    return openRun(origin, nullptr, progress);
  }
  for (const std::string& path : origin.added) {
    if (const auto failure = addExecutions(profiles[0], path, options, progress)) return {{}, {*failure}};
  }
  Opened opened{{}, std::move(result.failures)};
  progress.beginStage("Indexing", 0);
  for (const auto& profile : profiles) {
    if (!progress.cancelled) opened.documents.emplace_back(profile);
  }
  return opened;
}

}  // namespace

std::vector<std::string> inputsOf(const Origin& origin) {
  std::vector<std::string> paths = origin.added;
  paths.insert(paths.end(), origin.baselines.begin(), origin.baselines.end());
  paths.push_back(origin.path);
  return paths;
}

Opened openRanks(std::shared_ptr<const Run> run, const std::vector<size_t>& indices, const std::string& name,
                 const DeriveOptions& options, Progress& progress) {
  LoadResult joined = loadRanks(*run, indices, name, {.inspectable = true, .derive = options}, progress);
  Opened opened{{}, std::move(joined.failures)};
  if (joined.profiles.empty()) return opened;
  progress.beginStage("Indexing", 0);
  Document& document = opened.documents.emplace_back(joined.profiles[0]);
  document.run = std::move(run);
  document.openRanks = indices;
  return opened;
}

std::vector<size_t> indicesOfRanks(const Run& run, const std::vector<int64_t>& numbers) {
  std::vector<size_t> indices;
  for (const int64_t number : numbers) {
    const auto rank = std::ranges::find(run.ranks, number, &Rank::number);
    if (rank == run.ranks.end()) return {};
    indices.push_back(static_cast<size_t>(rank - run.ranks.begin()));
  }
  return indices;
}

LoadResult sumOfExecutions(std::span<const Capture> profiles) {
  if (profiles.empty()) return {};
  Capture sum = profiles[0];
  for (const Capture& profile : profiles.subspan(1)) {
    if (auto failure = addExecutions(sum, profile)) return {{}, {*std::move(failure)}};
  }
  return {{sum}};
}

Opened openDocuments(const Origin& origin, const Kept& kept, Progress& progress) {
  const absl::Cleanup tidy = returnFreeMemory;
  try {
    const CancellationScope scope(&progress.cancelled);
    Opened opened = openProfiles(origin, kept, progress);
    if (opened.documents.empty() || origin.baselines.empty()) return opened;
    const auto failure = addComparison(opened.documents[0], origin.baselines, origin.derive, progress);
    return failure ? Opened{{}, {*failure}} : opened;
  } catch (const Cancelled&) {
    return {};
  } catch (const LimitExceeded& limit) {
    return {{}, {{origin.path, limit.what(), "Open its files one by one."}}};
  } catch (const std::bad_alloc&) {
    return {{}, {{origin.path, "there is not enough memory to show it", "Close other profiles, then reload."}}};
  }
}

}  // namespace opscope
