#pragma once

#include <vector>

#include "model/analysis/path/change.h"
#include "views/view_spec.h"

namespace opscope {

// The view is of all steps, whatever the scope.
struct PathOptions {
  std::vector<Change> changes;

  bool operator==(const PathOptions&) const = default;
};

extern const ViewSpec kPathView;

}  // namespace opscope
