#pragma once

#include <optional>

#include "model/digest/ranks/heat.h"
#include "views/view_spec.h"

namespace opscope {

struct RanksOptions {
  std::optional<Heat> heat;  // Absent: firstHeatOf() the run.

  bool operator==(const RanksOptions&) const = default;
};

extern const ViewSpec kRanksView;

}  // namespace opscope
