#pragma once

#include <string>
#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// What one source gives, not yet timed.
struct FoundSteps {
  std::vector<Step> steps;  // Of all processes, in any order.
  std::string anchor;       // As ProfileHeader::stepAnchor.
};

}  // namespace opscope
