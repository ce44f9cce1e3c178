#pragma once

#include <absl/status/status.h>

#include "model/profile/profile.h"

namespace opscope {

struct Placement {
  std::string name;     // Goes before the names of the part's groups and devices.
  double offsetNs = 0;  // From the start of the whole, and so not negative.
  std::optional<int64_t> rank;
};

// Makes one profile with the slices and series of several. A part may be let go as soon as it is added, so the parts
// are never in memory beside the whole. The steps are those of the first, with their namesakes as peers; ops of one
// name share a row.
class ProfileJoiner {
 public:
  ProfileJoiner();
  ~ProfileJoiner();

  // Fails unless its clock has the resolution of the first.
  absl::Status add(const Profile& part, const Placement& place);
  Profile finish() &&;

 private:
  class Joining;

  std::unique_ptr<Joining> joining_;
};

}  // namespace opscope
