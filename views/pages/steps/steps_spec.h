#pragma once

#include <optional>

#include "views/view_spec.h"

namespace opscope {

// The view is of all steps, whatever the scope.
struct StepsOptions {
  std::optional<size_t> focus;  // Absent: the slowest steady step of the commonest phase.
  // Of the page's table.
  int sortColumn = 0;
  Qt::SortOrder sortOrder = Qt::AscendingOrder;

  bool operator==(const StepsOptions&) const = default;
};

extern const ViewSpec kStepsView;

}  // namespace opscope
