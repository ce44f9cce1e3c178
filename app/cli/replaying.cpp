#include "app/cli/replaying.h"

#include "app/cli/documents.h"
#include "model/base/errors.h"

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
  const Capture joined = joinRanks(invocation, job, {});
  return joined ? checked(invocation, joined, &job, mostOps) : std::nullopt;
}

std::optional<Replays> loadReplays(Invocation& invocation, size_t mostOps) {
  const auto [profile, job] = loadAsOne(invocation, {}, "a path is of");
  return profile ? checked(invocation, profile, job.get(), mostOps) : std::nullopt;
}

}  // namespace opscope::cli
