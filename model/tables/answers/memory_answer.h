#pragma once

#include <span>
#include <string>

#include "model/analysis/memory/heap_state.h"
#include "model/digest/capture.h"

namespace opscope {

std::string memoryJson(std::span<const Capture> profiles, std::optional<size_t> top);
std::string memoryText(const Capture& profile, OwnerBy by, size_t top);

}  // namespace opscope
