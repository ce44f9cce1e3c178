#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/analysis/path/critical_path.h"
#include "model/analysis/path/speeds.h"

namespace opscope {

// What qualifies the path, and every prediction from it.
std::vector<std::string> caveatsOf(const PathGraph& graph, const CriticalPath& path);

// What also qualifies a prediction for these changes.
std::vector<std::string> caveatsOf(const PathGraph& graph, const CriticalPath& path, std::span<const Match> matches);

}  // namespace opscope
