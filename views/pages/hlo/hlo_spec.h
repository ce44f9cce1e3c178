#pragma once

#include <optional>

#include "views/view_spec.h"

namespace opscope {

std::optional<size_t> readProgramFlag(FlagReader& flags, const Profile& profile);

extern const ViewSpec kHloView;

}  // namespace opscope
