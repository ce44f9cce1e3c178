#include "model/session/load_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <numeric>

#include "model/base/errors.h"
#include "model/base/parallel.h"
#include "model/derive/steps/completion.h"
#include "model/profile/joined_profile.h"
#include "model/session/listing.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

struct LoadedFile {
  std::vector<Rank> ranks;  // Several for a merged file, or for an archive in a pipe, which cannot be searched.
  std::vector<LoadFailure> failures;
  std::vector<std::string> warnings;
};

LoadedFile loadFile(const std::string& path, const LoadOptions& options) {
  LoadResult result =
      load(path, {.format = options.format, .asDigests = true, .byRank = true, .derive = options.derive});
  LoadedFile loaded{{}, std::move(result.failures)};
  for (const auto& digest : result.profiles) {
    if (digest->indexInFile == 0) {
      for (const std::string& warning : digest->warnings)
        loaded.warnings.push_back(fmt::format("{}: {}", digest->file, warning));
    } else if (!digest->rank) {
      continue;
    }
    if (digest->hasTimeAxis()) {
      loaded.ranks.push_back(rankOf(*digest.digest()));
    } else {
      loaded.failures.push_back({digest->file, "has no times, so it cannot be held against other ranks",
                                 "Give each rank's trace, or its digest."});
    }
  }
  return loaded;
}

uint64_t sizeOf(const std::string& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

// Files that do not say which rank they are take the numbers that are left, in the order of their names.
std::vector<Rank> numbered(std::vector<Rank> found, std::vector<std::string>& warnings) {
  std::ranges::stable_partition(found, &Rank::numbered);
  std::map<int64_t, Rank> ranks;
  int64_t free = 0;
  for (Rank& rank : found) {
    while (ranks.contains(free)) ++free;
    if (!rank.numbered) rank.number = free;
    const int64_t number = rank.number;
    if (const auto first = ranks.find(number); first != ranks.end()) {
      warnings.push_back(fmt::format("{}: Left out, since {} is rank {} too.", rank.file, first->second.file, number));
    } else {
      ranks.emplace(number, std::move(rank));
    }
  }
  std::vector<Rank> all;
  all.reserve(ranks.size());
  for (auto& [number, rank] : ranks) all.push_back(std::move(rank));
  return all;
}

// "0–5, 7, 8"
std::string inRanges(std::span<const int64_t> numbers) {
  std::string text;
  for (size_t first = 0; first < numbers.size();) {
    size_t last = first;
    while (last + 1 < numbers.size() && numbers[last] < numbers[last + 1] && numbers[last] + 1 == numbers[last + 1])
      ++last;
    if (last < first + 2) last = first;
    text += fmt::format("{}{}", first == 0 ? "" : ", ", numbers[first]);
    if (last > first) text += fmt::format("–{}", numbers[last]);
    first = last + 1;
  }
  return text;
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
  std::vector<LoadedFile> loaded(files.size());
  std::atomic<size_t> next = 0;
  parallelFor(kMostAtOnce, [&](size_t /*lane*/) {
    for (size_t index = next++; index < files.size() && !progress.cancelled; index = next++) {
      loaded[index] = loadFile(files[index], options);
      progress.bytesDone += sizeOf(files[index]);
    }
  });
  if (progress.cancelled) return {};
  std::vector<std::string> warnings;
  for (const FoundFiles& found : searched) {
    if (!found.warning.empty()) warnings.push_back(found.warning);
  }
  std::vector<Rank> ranks;
  for (LoadedFile& one : loaded) {
    std::ranges::move(one.ranks, std::back_inserter(ranks));
    result.failures.insert(result.failures.end(), one.failures.begin(), one.failures.end());
    warnings.insert(warnings.end(), one.warnings.begin(), one.warnings.end());
  }
  result.run = analyseRun(numbered(std::move(ranks), warnings));
  std::ranges::move(warnings, std::back_inserter(result.run.warnings));
  return result;
}

std::vector<size_t> allRanksOf(const Run& run) {
  std::vector<size_t> all(run.ranks.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<size_t> firstOpenRanks(const Run& run) {
  constexpr int64_t kMostSlices = 4'000'000;
  const size_t first = run.straggler ? run.straggler->index : 0;
  std::vector<size_t> open = {first};
  int64_t slices = run.ranks[first].slices;
  for (size_t index = 0; index < run.ranks.size(); ++index) {
    if (index == first || run.ranks[index].isDigest) continue;
    slices += run.ranks[index].slices;
    if (slices > kMostSlices) break;
    open.push_back(index);
  }
  return open;
}

LoadResult loadRanks(const Run& run, const std::vector<size_t>& indices, const std::string& name,
                     const LoadOptions& options, Progress& progress) {
  std::vector<size_t> inOrder = indices;
  std::erase_if(inOrder, [&](size_t index) { return run.ranks[index].isDigest; });
  std::ranges::sort(inOrder);
  if (inOrder.empty()) inOrder = {indices.back()};
  const auto offsetOf = [&](size_t index) { return run.results[index].offsetNs; };
  const double earliestNs = offsetOf(std::ranges::min(inOrder, {}, offsetOf));
  ProfileJoiner joiner;
  std::vector<int64_t> numbers;
  const FoundFiles keptUnpacked = findProfiles(run.ranks[inOrder[0]].file, {}, progress);
  std::map<std::string, std::vector<int64_t>> wanted;  // By file, so that a merged one is read once.
  for (const size_t index : inOrder) wanted[run.ranks[index].file].push_back(run.ranks[index].number);
  LoadResult one;
  for (const size_t index : inOrder) {
    const Rank& rank = run.ranks[index];
    if (one.profiles.empty() || one.profiles[0]->file != rank.file) {
      one = {};
      one = load(rank.file,
                 {.format = options.format,
                  .inspectable = options.inspectable,
                  .byRank = true,
                  .onlyRanks = wanted[rank.file],
                  .derive = options.derive},
                 progress);
    }
    if (one.profiles.empty() || one.profiles[0]->isTotals()) return one;
    const auto own = std::ranges::find(one.profiles, rank.number, [](const Capture& part) { return part->rank; });
    const Capture& part = own != one.profiles.end() ? *own : one.profiles[0];
    if (const absl::Status status = joiner.add(*part, {nameOf(rank), offsetOf(index) - earliestNs, rank.number});
        !status.ok())
      return {{}, {{name, std::string(status.message()), adviceOf(status)}}};
    numbers.push_back(rank.number);
  }
  auto joined = std::make_shared<Profile>(std::move(joiner).finish());
  timeSteps(*joined);
  joined->file = name;
  joined->warnings = run.warnings;
  joined->facts.insert(joined->facts.begin(),
                       {"Open ranks", fmt::format("{} of {}", inRanges(numbers), run.ranks.size())});
  return {{Capture(std::shared_ptr<const Profile>(std::move(joined)))}};
}

bool holdsRanks(const FoundFiles& found, const Progress& progress) {
  const auto isNoFile = [](const std::string& path) {
    std::error_code ignored;
    return isPipe(path) || fs::is_directory(path, ignored);
  };
  if (std::ranges::any_of(found.paths, isNoFile)) return false;
  if (found.areHosts || found.paths.size() < 2) return found.areHosts;
  const std::vector<Rank> first = loadFile(found.paths.front(), {}).ranks;
  if (first.empty() || !first[0].numbered || progress.cancelled) return false;
  const std::vector<Rank> last = loadFile(found.paths.back(), {}).ranks;
  return last.empty() ? found.isFolder : last[0].numbered && last[0].number != first[0].number;
}

}  // namespace opscope
