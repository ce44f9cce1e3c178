#include "model/session/baselines.h"

#include "model/base/errors.h"
#include "model/digest/digest.h"

namespace opscope {

bool Baselines::add(const std::string& path, std::vector<Capture> found) {
  const bool heldNext = next_ && dropProfilesOf(next_->file, path, found);
  for (const Capture& repeat : found) repeats_.push_back(repeat.asDigest());
  return heldNext;
}

absl::StatusOr<Comparison> Baselines::compare() const { return opscope::compare(repeats_, *next_.asDigest()); }

// Repeats are boiled down as they are read. The first is then read again, for its timeline.
std::optional<LoadFailure> addComparison(Document& document, const std::vector<std::string>& paths,
                                         const DeriveOptions& options, Progress& progress) {
  Baselines baselines(document.capture());
  for (const std::string& path : paths) {
    LoadResult result = load(path, {.asDigests = true, .derive = options}, progress);
    if (!result.failures.empty()) return result.failures[0];
    baselines.add(path, std::move(result.profiles));
  }
  if (progress.cancelled || baselines.empty()) return std::nullopt;
  progress.beginStage("Comparing", 0);
  auto comparison = baselines.compare();
  if (!comparison.ok())
    return LoadFailure{paths[0], std::string(comparison.status().message()), adviceOf(comparison.status())};
  document.comparison = std::make_shared<const Comparison>(*std::move(comparison));
  document.baseline = nullptr;
  const Profile& first = baselines.first().totals;
  if (!document.hasTimeline() || !first.hasTimeAxis() || baselines.first().isFromFile()) return std::nullopt;
  const LoadResult whole = load(first.file, {.inspectable = true, .derive = options}, progress);
  if (first.indexInFile < whole.profiles.size())
    document.baseline = std::make_shared<const Document>(whole.profiles[first.indexInFile]);
  return std::nullopt;
}

}  // namespace opscope
