#pragma once

#include <absl/status/statusor.h>

#include "model/profile/profile.h"

namespace opscope {

struct PlacedProfile {
  std::shared_ptr<const Profile> profile;
  std::string name;  // Goes before the names of its groups and devices.
  double offsetNs = 0;
  std::optional<int64_t> rank;
};

// One profile with the slices and series of all, each moved by its offset. The steps are those of the first, with their
// namesakes as peers; ops of one name share a row. Fails unless their clocks have one resolution.
absl::StatusOr<Profile> joinProfiles(std::span<const PlacedProfile> parts);

}  // namespace opscope
