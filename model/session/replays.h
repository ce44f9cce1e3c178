#pragma once

#include <memory>
#include <span>

#include "model/analysis/path/what_if.h"
#include "model/analysis/summary/summary.h"

namespace opscope {

struct Run;

// A profile with all that asking "what if" of it needs.
struct Replays {
  std::shared_ptr<const Profile> profile;
  PathGraph graph;
  CriticalPath path;
  std::vector<std::string> caveats;
  std::optional<int64_t> straggler;

  absl::StatusOr<Prediction> predict(std::span<const Change> changes) const {
    return opscope::predict(graph, path, changes);
  }
  std::vector<Prediction> suggest() const { return opscope::suggest(graph, path, straggler); }
  // "a step", or without steps "the run".
  const char* subject() const { return profile->steps.empty() ? "the run" : "a step"; }
  // "a step takes about 118 ms instead of 150 ms"
  std::string textOf(const Prediction& prediction) const;
  std::vector<std::string> caveatsWith(const Prediction& prediction) const;
};

// `run` is the job that the profile holds ranks of, or null. Each step of the path keeps `mostOps` ops.
absl::StatusOr<Replays> replaysOf(std::shared_ptr<const Profile> profile, const Run* run, size_t mostOps = 0);

// Whether a replay could price one of its findings.
bool hasRemedies(const Summary& summary, const Profile& profile);

// The summary must be of the whole profile.
void priceFindings(const Replays& replays, Summary& summary);

}  // namespace opscope
