#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/profile/metric_report.h"

namespace opscope::xrt {

// One report, whose figures count from the start of the run.
struct Snapshot {
  std::optional<int64_t> step;
  std::vector<Distribution> distributions;
  std::vector<Counter> counters;

  size_t size() const { return distributions.size() + counters.size(); }
};

struct Snapshots {
  std::vector<Snapshot> all;
  std::vector<std::string> warnings;
};

}  // namespace opscope::xrt
