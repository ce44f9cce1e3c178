#include "model/session/document.h"

#include <mutex>
#include <numeric>
#include <utility>

#include "model/digest/ranks/run.h"
#include "model/session/document_path.h"

namespace opscope {

struct Document::LazyPath {
  std::mutex mutex;
  std::shared_ptr<const DocumentPath> made;
};

Document::Document(Capture capture)
    : run(capture.job()),
      openRanks(run ? run->ranks.size() : 0),
      capture_(std::move(capture)),
      index_(std::make_shared<const TimelineIndex>(*capture_)),
      hasPath_(checkForPath(*capture_).ok()),
      path_(std::make_shared<LazyPath>()) {
  std::iota(openRanks.begin(), openRanks.end(), 0);
}

bool Document::offersPathUnasked() const {
  constexpr size_t kMostSlices = 10'000'000;  // Its graph then takes about 1 GB.
  return hasPath_ && capture_->slices.size() <= kMostSlices;
}

absl::StatusOr<std::shared_ptr<const DocumentPath>> Document::path() const {
  const std::scoped_lock lock(path_->mutex);
  if (path_->made) return path_->made;
  absl::StatusOr<Replays> replays = replaysOf(capture_.profile(), run.get());
  if (!replays.ok()) return replays.status();
  return path_->made = std::make_shared<const DocumentPath>(*std::move(replays));
}

}  // namespace opscope
