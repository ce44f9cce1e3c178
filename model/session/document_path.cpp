#include "model/session/document_path.h"

#include <algorithm>

#include "model/analysis/path/path_by_row.h"
#include "model/analysis/path/predicted_profile.h"

namespace opscope {

DocumentPath::DocumentPath(Replays replays) : Replays(std::move(replays)), times(pathTimesOf(graph)) {
  std::vector<SliceId> ids(times.size());
  std::ranges::transform(times, ids.begin(), &PathTime::slice);
  slices = std::make_shared<const SliceSet>(*profile, std::move(ids));
}

void DocumentPath::addTimesTo(OpReport& report, const Scope& scope) const {
  addPathTimes(*profile, times, scope, report.by, report.rows);
}

absl::StatusOr<Document> DocumentPath::predictedDocument(std::span<const Change> changes) const {
  absl::StatusOr<Profile> predicted = predictedProfile(profile, graph, changes);
  if (!predicted.ok()) return predicted.status();
  return Document(std::make_shared<const Profile>(*std::move(predicted)));
}

std::shared_ptr<const DocumentPath> pathIfOffered(const Document& document) {
  return document.offersPathUnasked() ? document.path().value_or(nullptr) : nullptr;
}

}  // namespace opscope
