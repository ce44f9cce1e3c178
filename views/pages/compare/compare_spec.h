#pragma once

#include "model/digest/compare/comparison.h"
#include "views/view_spec.h"

namespace opscope {

// The words of the scope's filter narrow the rows.
struct CompareOptions {
  size_t openRow = 0;  // Counted from 1; 0 for none.
  // A figure has neither of these.
  bool allRows = false;
  bool timelines = false;

  // Null for none.
  const ComparedItem* openedIn(const Comparison& comparison) const {
    return openRow >= 1 && openRow <= comparison.items.size() ? &comparison.items[openRow - 1] : nullptr;
  }

  bool operator==(const CompareOptions&) const = default;
};

extern const ViewSpec kCompareView;

}  // namespace opscope
