#pragma once

#include "model/analysis/ops/breakdown.h"
#include "model/analysis/query/slice_set.h"
#include "model/session/document.h"
#include "model/session/replays.h"

namespace opscope {

// With the slices on the path, for the timeline and the tables.
struct DocumentPath : Replays {
  explicit DocumentPath(Replays replays);

  void addTimesTo(OpReport& report, const Scope& scope) const;
  // The same run at the times that those changes give it.
  absl::StatusOr<Document> predictedDocument(std::span<const Change> changes) const;

  SideTable<PathTime> times;
  std::shared_ptr<const SliceSet> slices;
};

// Null unless the document offers its path unasked.
std::shared_ptr<const DocumentPath> pathIfOffered(const Document& document);

}  // namespace opscope
