#pragma once

#include <functional>

#include "model/analysis/summary/summary.h"
#include "model/digest/capture.h"

// What `summary` prints. `top` cuts the long lists short.
namespace opscope {

std::string summaryJson(std::span<const Capture> profiles, const std::function<Summary(const Capture&)>& summaryOf,
                        std::optional<size_t> top);
std::string summaryText(const Profile& profile, const Summary& summary, size_t top);
std::string findingsText(const std::vector<Finding>& findings);

}  // namespace opscope
