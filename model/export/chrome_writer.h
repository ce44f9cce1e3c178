#pragma once

#include <absl/status/status.h>

#include <functional>
#include <string_view>

#include "model/profile/profile.h"

namespace opscope::chrome {

bool isConvertible(const Profile& profile);

// The slices, series and flows as Chrome JSON, piece by piece. Arguments are kept if the profile is inspectable.
absl::Status writeTrace(const Profile& profile, const std::function<void(std::string_view)>& write);

}  // namespace opscope::chrome
