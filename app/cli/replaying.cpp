#include "app/cli/replaying.h"

#include <numeric>

#include "model/base/errors.h"
#include "model/session/load_run.h"

namespace opscope::cli {
namespace {

std::optional<Replays> checked(Invocation& invocation, const Capture& profile, const Run* job, size_t mostOps) {
  absl::StatusOr<Replays> replays = opscope::replaysOf(profile.profile(), job, mostOps);
  if (replays.ok()) return *std::move(replays);
  invocation.failFor({{profile->file, std::string(replays.status().message()), adviceOf(replays.status())}});
  return std::nullopt;
}

}  // namespace

std::optional<Replays> replaysOf(Invocation& invocation, const Capture& profile, size_t mostOps) {
  return checked(invocation, profile, profile.job().get(), mostOps);
}

std::optional<Replays> replaysOf(Invocation& invocation, const Run& job, size_t mostOps) {
  if (const auto digest = std::ranges::find(job.ranks, true, &Rank::isDigest); digest != job.ranks.end()) {
    invocation.failFor(
        {{digest->file, "is a digest, and a path needs slices", "Give that rank's trace, or leave it out."}});
    return std::nullopt;
  }
  std::vector<size_t> all(job.ranks.size());
  std::iota(all.begin(), all.end(), 0);
  Progress progress;
  const LoadResult joined =
      loadRanks(job, all, invocation.paths()[0],
                {.format = invocation.value("format"), .derive = invocation.deriveOptions()}, progress);
  invocation.failFor(joined.failures);
  if (joined.profiles.empty() || !invocation.fitsScope(*joined.profiles[0])) return std::nullopt;
  return checked(invocation, joined.profiles[0], &job, mostOps);
}

std::optional<Replays> loadReplays(Invocation& invocation, size_t mostOps) {
  if (invocation.failed()) return std::nullopt;
  Progress progress;
  const std::vector<std::string> paths = invocation.paths();
  const FoundFiles found = paths.size() == 1 ? findProfiles(paths[0], {}, progress) : FoundFiles{paths};
  if (found.paths.size() > 1 && !invocation.isSet("profile") && (paths.size() > 1 || holdsRanks(found, progress))) {
    const std::shared_ptr<const Run> job = invocation.loadRanks();
    return job && !invocation.failed() ? replaysOf(invocation, *job, mostOps) : std::nullopt;
  }
  const Capture profile = invocation.onlyOne(invocation.load(), "a path is of");
  return profile ? replaysOf(invocation, profile, mostOps) : std::nullopt;
}

}  // namespace opscope::cli
