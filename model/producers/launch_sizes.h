#pragma once

#include <optional>
#include <span>

#include "model/profile/arguments.h"

namespace opscope {

struct LaunchSize {
  std::optional<int64_t> blocks;   // The product of the grid.
  std::optional<int64_t> threads;  // In each block.
};

// From a kernel's arguments, as each profiler spells them.
LaunchSize launchSizeOf(std::span<const Property> arguments);

}  // namespace opscope
