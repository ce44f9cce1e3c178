#include "model/import/load_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "model/analysis/ranks/joined_profile.h"
#include "model/base/errors.h"
#include "model/base/parallel.h"
#include "model/import/listing.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

struct LoadedRank {
  std::optional<Rank> rank;
  std::vector<LoadFailure> failures;
  std::vector<std::string> warnings;
};

LoadedRank loadRank(const std::string& path, const std::string& format) {
  LoadResult result = load(path, {.format = format, .reduce = reduceToDigest});
  LoadedRank loaded{std::nullopt, std::move(result.failures)};
  if (result.profiles.empty()) return loaded;
  const Profile& digest = *result.profiles[0];
  for (const std::string& warning : digest.warnings) loaded.warnings.push_back(fmt::format("{}: {}", path, warning));
  if (digest.hasTimeAxis()) {
    loaded.rank = rankOf(digest);
  } else {
    loaded.failures.push_back(
        {path, "has no times, so it cannot be held against other ranks", "Give each rank's trace, or its digest."});
  }
  return loaded;
}

uint64_t sizeOf(const std::string& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

// Files that do not say which rank they are take the numbers that are left, in the order of their names.
std::vector<Rank> numbered(std::vector<LoadedRank>& loaded, std::vector<std::string>& warnings) {
  std::map<int64_t, Rank> ranks;
  int64_t free = 0;
  for (const bool ownNumber : {true, false}) {
    for (LoadedRank& one : loaded) {
      if (!one.rank || one.rank->numbered != ownNumber) continue;
      while (ranks.contains(free)) ++free;
      Rank rank = *std::exchange(one.rank, std::nullopt);
      if (!ownNumber) rank.number = free;
      if (const auto first = ranks.find(rank.number); first != ranks.end()) {
        warnings.push_back(
            fmt::format("{}: Left out, since {} is rank {} too.", rank.file, first->second.file, first->first));
      } else {
        const int64_t number = rank.number;
        ranks.emplace(number, std::move(rank));
      }
    }
  }
  std::vector<Rank> all;
  all.reserve(ranks.size());
  for (auto& [number, rank] : ranks) all.push_back(std::move(rank));
  return all;
}

}  // namespace

LoadedRun loadRun(const std::vector<std::string>& paths, const LoadOptions& options, Progress& progress) {
  constexpr size_t kMostAtOnce = 8;  // Each may be a large trace, and has threads of its own.
  LoadedRun result;
  std::vector<std::string> files;
  std::vector<FoundFiles> searched;
  for (const std::string& path : paths) {
    const FoundFiles& found = searched.emplace_back(findProfiles(path, options, progress));
    files.insert(files.end(), found.paths.begin(), found.paths.end());
    result.failures.insert(result.failures.end(), found.failures.begin(), found.failures.end());
  }
  uint64_t bytes = 0;
  for (const std::string& file : files) bytes += sizeOf(file);
  progress.format = "ranks";
  progress.beginStage("Reading", bytes);
  std::vector<LoadedRank> loaded(files.size());
  std::atomic<size_t> next = 0;
  parallelFor(kMostAtOnce, [&](size_t /*lane*/) {
    for (size_t index = next++; index < files.size() && !progress.cancelled; index = next++) {
      loaded[index] = loadRank(files[index], options.format);
      progress.bytesDone += sizeOf(files[index]);
    }
  });
  if (progress.cancelled) return {};
  std::vector<std::string> warnings;
  for (const LoadedRank& one : loaded) {
    result.failures.insert(result.failures.end(), one.failures.begin(), one.failures.end());
    warnings.insert(warnings.end(), one.warnings.begin(), one.warnings.end());
  }
  result.run = analyseRun(numbered(loaded, warnings));
  std::ranges::move(warnings, std::back_inserter(result.run.warnings));
  return result;
}

std::vector<size_t> firstOpenRanks(const Run& run) {
  constexpr int64_t kMostSlices = 4'000'000;
  const size_t first = run.straggler ? run.straggler->index : 0;
  std::vector<size_t> open = {first};
  int64_t slices = run.ranks[first].slices;
  for (size_t index = 0; index < run.ranks.size() && open.size() < kMostOpenRanks; ++index) {
    if (index == first || run.ranks[index].isDigest) continue;
    slices += run.ranks[index].slices;
    if (slices > kMostSlices) break;
    open.push_back(index);
  }
  return open;
}

LoadResult loadRanks(const Run& run, const std::vector<size_t>& indices, const std::string& name, Progress& progress) {
  std::vector<size_t> inOrder = indices;
  std::erase_if(inOrder, [&](size_t index) { return run.ranks[index].isDigest; });
  std::ranges::sort(inOrder);
  if (inOrder.empty()) inOrder = {indices.back()};
  std::vector<PlacedProfile> parts;
  std::string numbers;
  const FoundFiles keptUnpacked = findProfiles(run.ranks[inOrder[0]].file, {}, progress);
  for (const size_t index : inOrder) {
    LoadResult one = load(run.ranks[index].file, {.inspectable = true}, progress);
    if (one.profiles.empty() || one.profiles[0]->digested) return one;
    parts.push_back({one.profiles[0], nameOf(run.ranks[index]), run.results[index].offsetNs});
    numbers += fmt::format("{}{}", numbers.empty() ? "" : ", ", run.ranks[index].number);
  }
  auto joined = joinProfiles(parts);
  if (!joined.ok()) return {{}, {{name, std::string(joined.status().message()), adviceOf(joined.status())}}};
  joined->file = name;
  joined->warnings = run.warnings;
  joined->facts.insert(joined->facts.begin(), {"Open ranks", fmt::format("{} of {}", numbers, run.ranks.size())});
  return {{std::make_shared<const Profile>(*std::move(joined))}};
}

bool holdsRanks(const FoundFiles& found, const Progress& progress) {
  const auto isNoFile = [](const std::string& path) {
    std::error_code ignored;
    return isPipe(path) || fs::is_directory(path, ignored);
  };
  if (std::ranges::any_of(found.paths, isNoFile)) return false;
  if (found.areHosts || found.paths.size() < 2) return found.areHosts;
  const std::optional<Rank> first = loadRank(found.paths.front(), {}).rank;
  if (!first || !first->numbered || progress.cancelled) return false;
  const std::optional<Rank> last = loadRank(found.paths.back(), {}).rank;
  return (!last && found.isFolder) || (last && last->numbered && last->number != first->number);
}

}  // namespace opscope
