#pragma once

#include <functional>
#include <span>
#include <string>

#include "model/digest/capture.h"
#include "model/tables/json.h"

namespace opscope {

// {"schema": 1, "profiles": […]}, where each has its file, format and warnings, and what `addKeys` gives it.
std::string profilesJson(std::span<const Capture> profiles, const std::function<void(Json&, const Capture&)>& addKeys);

}  // namespace opscope
