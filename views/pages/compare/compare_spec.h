#pragma once

#include "model/digest/compare/comparison.h"
#include "views/view_spec.h"

namespace opscope {

// The words of the scope's filter narrow the rows.
struct CompareOptions {
  std::optional<GroupBy> by;  // Absent: op by op.
  size_t openRow = 0;         // Counted from 1; 0 for none.
  // A figure has neither of these.
  bool allRows = false;
  bool timelines = false;

  const std::shared_ptr<const Comparison>& comparisonIn(const Document& document) const {
    const auto own = by ? document.comparisonsByOwner.find(*by) : document.comparisonsByOwner.end();
    return own == document.comparisonsByOwner.end() ? document.comparison : own->second;
  }

  // Null for none.
  const ComparedItem* openedIn(const Comparison& comparison) const {
    return openRow >= 1 && openRow <= comparison.items.size() ? &comparison.items[openRow - 1] : nullptr;
  }

  bool operator==(const CompareOptions&) const = default;
};

extern const ViewSpec kCompareView;

}  // namespace opscope
