#pragma once

#include "model/import/xrt/snapshot.h"
#include "model/profile/profile_builder.h"

namespace opscope::xrt {

// Adds the dumps, and for each name a series of its differences from one dump to the next.
void addDumps(const std::vector<Snapshot>& snapshots, ProfileBuilder& builder);

}  // namespace opscope::xrt
