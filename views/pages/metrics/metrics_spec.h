#pragma once

#include <string>

#include "views/view_spec.h"

namespace opscope {

// The scope's range is what is in view.
struct MetricsOptions {
  std::string pattern;  // A regular expression, in place of the scope's filter.
  bool asRates = true;  // How running totals are drawn.

  bool operator==(const MetricsOptions&) const = default;
};

extern const ViewSpec kMetricsView;

}  // namespace opscope
