#pragma once

#include <optional>

#include "model/analysis/ops/grouping.h"
#include "views/view_spec.h"

namespace opscope {

struct OpsOptions {
  struct Sorting {
    int column = 0;
    Qt::SortOrder order = Qt::DescendingOrder;

    bool operator==(const Sorting&) const = default;
  };

  std::optional<Section> section;  // Absent: the first that has ops in the scope.
  Grouping by;

  std::optional<Sorting> sorting;  // On the page. Absent, and in a figure, the most self time comes first.
  std::vector<std::string> arguments;

  bool operator==(const OpsOptions&) const = default;
};

// The Ops page's breakdown, as a figure of its own.
extern const ViewSpec kCategoriesView;

extern const ViewSpec kOpsView;

}  // namespace opscope
