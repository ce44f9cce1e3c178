#pragma once

#include <optional>
#include <string>

#include "model/analysis/path/what_if.h"

namespace opscope {

// What `path` and `whatif` print.
struct PathAnswer {
  const PathGraph& graph;
  const CriticalPath& path;
  const std::vector<std::string>& caveats;
};

// `step` counts from 0. Without it, the text is of the mean step and the JSON of all.
std::string pathJson(const PathAnswer& answer, std::optional<size_t> step, size_t top);
std::string pathText(const PathAnswer& answer, std::optional<size_t> step, size_t top);

// Without changes there are suggestions.
std::string whatIfJson(const PathAnswer& answer, const Prediction& unchanged, const Prediction& changed,
                       std::span<const Prediction> suggestions);
std::string predictionText(const PathAnswer& answer, const Prediction& changed, const std::string& headline);
std::string suggestionsText(const PathAnswer& answer, std::span<const Prediction> suggestions);

}  // namespace opscope
