#include <algorithm>

#include "model/session/document_path.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {

void ViewState::loadPath() {
  if (path_ || pathJob_.busy()) return;
  pathJob_.start([document = document_] { return document.path(); },
                 [this](const absl::StatusOr<std::shared_ptr<const DocumentPath>>& path) {
                   path_ = path.value_or(nullptr);
                   if (path_) updateReport();
                   if (lightsPath_) emit highlightChanged();
                   emit pathLoaded();
                 });
}

void ViewState::setLightsPath(bool lit) {
  lightsPath_ = lit;
  if (lit) loadPath();
  emit highlightChanged();
}

void ViewState::walkPath(bool forward) {
  setLightsPath(true);
  if (!path_) return;
  const SliceSet& slices = *path_->slices;
  selectAndReveal(selection_ != kNoSlice ? slices.next(profile(), selection_, forward)
                                         : slices.firstFrom(profile(), viewport_.range().begin));
}

void ViewState::setShowsPrediction(bool shown) {
  if (shown && changes_.empty())
    return emit notice("Choose a change first: right-click a slice, or use the Path page.");
  showsPrediction_ = shown;
  if (shown) loadPath();
  emit showsPredictionChanged();
}

void ViewState::setChanges(std::vector<Change> changes) {
  if (changes == changes_) return;
  changes_ = std::move(changes);
  if (changes_.empty() && showsPrediction_) setShowsPrediction(false);
  emit changesChanged();
}

void ViewState::tryChange(const Change& change) {
  if (const absl::Status status = checkForPath(profile()); !status.ok())
    return emit notice("This profile " + qt(std::string(status.message())) + '.');
  std::vector<Change> changes = changes_;
  if (std::ranges::none_of(changes, [&](const Change& one) { return one.isOfSame(change); })) changes.push_back(change);
  setChanges(std::move(changes));
  emit revealPlace(Evidence::Place::Path, {});
}

}  // namespace opscope
