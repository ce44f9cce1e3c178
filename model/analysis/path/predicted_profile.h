#pragma once

#include <memory>

#include "model/analysis/path/speeds.h"

namespace opscope {

// The profile with its slices and steps at the times that a replay gives them. `profile` is that of `graph`.
absl::StatusOr<Profile> predictedProfile(const std::shared_ptr<const Profile>& profile, const PathGraph& graph,
                                         std::span<const Change> changes);

}  // namespace opscope
