#pragma once

#include <vector>

#include "model/profile/profile.h"

namespace opscope {

struct Flow {
  SliceId from;
  SliceId to;

  auto operator<=>(const Flow&) const = default;
};

// The flows and launches that start or end at `slice`. For an operator, also those of the launches inside it.
std::vector<Flow> flowsOf(const Profile& profile, SliceId slice);

}  // namespace opscope
