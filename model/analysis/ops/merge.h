#pragma once

#include <absl/status/statusor.h>

#include "model/profile/profile.h"

namespace opscope {

// Whether it is nothing but means over a known number of executions, so that others can be added to it.
bool isMergeable(const Profile& profile);

// One profile of the executions of both, each weighted by its number. Ops are matched by name, since ids move.
// Fails unless both are mergeable and of one graph.
absl::StatusOr<Profile> mergeExecutions(const Profile& first, const Profile& second);

}  // namespace opscope
