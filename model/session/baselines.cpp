#include "model/session/baselines.h"

#include <filesystem>
#include <map>
#include <set>

#include "model/base/errors.h"
#include "model/digest/ranks/run.h"
#include "model/text/names.h"

namespace opscope {
namespace {

std::optional<int64_t> rankOf(const Capture& profile) {
  return profile->rank ? profile->rank : rankInPath(profile->file);
}

}  // namespace

bool areRanksOfOneJob(std::span<const Capture> profiles) {
  std::set<std::optional<int64_t>> ranks;
  for (const Capture& profile : profiles) ranks.insert(rankOf(profile));
  return profiles.size() > 1 && ranks.size() == profiles.size() && !ranks.contains(std::nullopt);
}

const Digest* Baselines::keep(const Capture& capture) { return kept_.emplace_back(capture.asDigest()).get(); }

bool Baselines::add(const std::string& path, std::vector<Capture> found) {
  // A job may be compared with itself, as a file may.
  const bool isOneJob = next_.size() > 1 && areRanksOfOneJob(found);
  bool heldNext = false;
  for (const Capture& rank : next_) heldNext = (!isOneJob && dropProfilesOf(rank->file, path, found)) || heldNext;

  std::map<std::filesystem::path, std::vector<Capture>> folders;
  for (const Capture& one : found)
    folders[isOneJob ? "" : std::filesystem::path(one->file).parent_path()].push_back(one);
  for (const auto& [folder, profiles] : folders) {
    // One rank is not held against a whole job.
    const bool together = areRanksOfOneJob(profiles) && next_.size() > 1;
    for (const Capture& one : profiles) {
      if (!together || &one == profiles.data()) repeats_.emplace_back();
      repeats_.back().push_back(keep(one));
    }
  }
  return heldNext;
}

absl::StatusOr<Comparison> Baselines::compare(std::optional<GroupBy> by) {
  while (nextJob_.size() < next_.size()) nextJob_.push_back(keep(next_[nextJob_.size()]));
  return opscope::compare(repeats_, nextJob_, by);
}

absl::Status Baselines::compareInEveryWay(Document& document) {
  auto ofOps = compare();
  if (!ofOps.ok()) return ofOps.status();
  document.comparison = std::make_shared<const Comparison>(*std::move(ofOps));
  document.comparisonsByOwner.clear();
  for (const GroupBy by : kOwnerGroupings) {
    if (auto one = compare(by); one.ok())
      document.comparisonsByOwner[by] = std::make_shared<const Comparison>(*std::move(one));
  }
  return absl::OkStatus();
}

LoadResult sideOf(const Document& document, const DeriveOptions& options, Progress& progress) {
  if (!document.isJoined()) return {{document.capture()}};
  LoadResult side;
  std::set<std::string> read;
  for (const Rank& rank : document.run->ranks) {
    if (!read.insert(rank.file).second) continue;
    LoadResult one = load(rank.file, {.asDigests = true, .withOwners = true, .derive = options}, progress);
    if (one.profiles.empty()) return one;
    side.profiles.push_back(one.profiles[0]);
  }
  return side;
}

// Repeats are boiled down as they are read. The first is then read again, for its timeline.
std::optional<LoadFailure> addComparison(Document& document, const std::vector<std::string>& paths,
                                         const DeriveOptions& options, Progress& progress) {
  LoadResult next = sideOf(document, options, progress);
  if (!next.failures.empty()) return next.failures[0];
  Baselines baselines(std::move(next.profiles));
  for (const std::string& path : paths) {
    LoadResult result = load(path, {.asDigests = true, .withOwners = true, .derive = options}, progress);
    if (!result.failures.empty()) return result.failures[0];
    baselines.add(path, std::move(result.profiles));
  }
  if (progress.cancelled || baselines.empty()) return std::nullopt;
  progress.beginStage("Comparing", 0);
  if (const absl::Status status = baselines.compareInEveryWay(document); !status.ok())
    return LoadFailure{paths[0], std::string(status.message()), adviceOf(status)};
  document.baseline = nullptr;
  const Profile& first = baselines.first().totals;
  if (!document.hasTimeline() || !first.hasTimeAxis() || baselines.first().isFromFile()) return std::nullopt;
  const LoadResult whole = load(first.file, {.inspectable = true, .derive = options}, progress);
  if (first.indexInFile < whole.profiles.size())
    document.baseline = std::make_shared<const Document>(whole.profiles[first.indexInFile]);
  return std::nullopt;
}

}  // namespace opscope
