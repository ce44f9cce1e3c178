#pragma once

#include "model/session/document_path.h"
#include "views/cards/card.h"

namespace opscope {

// What the page and its figure show, as far as it has been worked out.
struct PathStudy {
  std::shared_ptr<const DocumentPath> path;
  std::optional<std::vector<Prediction>> suggestions;
  std::optional<absl::StatusOr<Prediction>> prediction;  // Absent without changes.

  const Prediction* predicted() const { return prediction && prediction->ok() ? &**prediction : nullptr; }
};

QString headlineOf(const PathStudy& study);
// A page has sliders in place of the list of changes.
Cards pathCards(const PathStudy& study, bool listsChanges);
Card noPathCard(const absl::Status& status);

}  // namespace opscope
