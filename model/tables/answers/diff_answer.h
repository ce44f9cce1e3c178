#pragma once

#include "model/digest/compare/comparison.h"

// What `diff` prints.
namespace opscope {

struct Gate {
  std::optional<double> percent;  // Absent without --fail-over.
  bool regressed = false;
};

std::string diffJson(const Comparison& comparison, const Gate& gate, std::optional<size_t> top);
std::string diffText(const Comparison& comparison, const Gate& gate, size_t top);
std::string diffMarkdown(const Comparison& comparison, const Gate& gate, size_t top);

}  // namespace opscope
