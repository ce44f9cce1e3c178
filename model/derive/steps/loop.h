#pragma once

#include <optional>
#include <vector>

#include "model/derive/steps/cuts.h"

namespace opscope {

struct Loop {
  uint32_t anchor = 0;  // A token that recurs in each iteration.
  std::vector<Segment> iterations;
  bool decodes = false;  // The regular iterations replay a graph, and the others read prompts.
};

// The loop that the tokens are mostly made of. Layers repeat too, so one that lacks many of the names is none.
// docs/numbers.md states the rules.
std::optional<Loop> findLoop(const Tokens& tokens);

}  // namespace opscope
