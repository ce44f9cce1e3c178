#pragma once

#include <absl/status/status.h>

#include <string_view>

namespace opscope {

// Names a file that people mistake for one that opscope reads, and says what to do. OK if it is none of those.
absl::Status refuseForeign(std::string_view prefix);

}  // namespace opscope
