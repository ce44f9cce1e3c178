#pragma once

#include <optional>
#include <span>

#include "model/analysis/memory/heap_state.h"

namespace opscope {

struct Leak {
  std::string site;
  int64_t bytesPerStep = 0;
  int64_t allBytesPerStep = 0;  // Of all sites that grow steadily.
  int64_t steps = 0;
  AllocationId latest = 0;
};

// The site that holds more at the end of nearly every step, where the heap does too. `ends` are those of steps that
// follow each other, after the warm-up.
std::optional<Leak> leakOf(const Heap& heap, std::span<const Moment> ends);

}  // namespace opscope
