#pragma once

#include <vector>

#include "model/analysis/ops/grouping.h"
#include "model/analysis/query/scope.h"

namespace opscope {

// By group: the time of the device work that was launched in the scope's range, from inside the group's calls. With
// `onlyByTheCall`, work counts towards the group of its launch alone. `grouper` has met all the scope's slices.
std::vector<Ticks> launchedByGroup(const Profile& profile, const ScopedSlices& scoped, Grouper& grouper,
                                   bool onlyByTheCall);

}  // namespace opscope
