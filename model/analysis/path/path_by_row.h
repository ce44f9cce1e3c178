#pragma once

#include <span>

#include "model/analysis/ops/op_statistics.h"
#include "model/analysis/path/change.h"
#include "model/analysis/path/critical_path.h"

namespace opscope {

// Fills in OpRow::pathNs. The rows are those of that scope and grouping.
void addPathTimes(const Profile& profile, const SideTable<PathTime>& times, const Scope& scope, const Grouping& by,
                  std::span<OpRow> rows);

// For all that a row sums; nothing for the groupings that no change can name.
std::optional<Change> changeFor(const Profile& profile, const OpRow& row, GroupBy by);

}  // namespace opscope
