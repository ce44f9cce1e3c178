#pragma once

#include <string>
#include <vector>

#include "model/analysis/memory/heap_state.h"

namespace opscope {

struct ByteNode {
  std::string name;
  uint32_t depth = 0;
  int64_t bytes = 0;
  int64_t count = 0;
  int64_t start = 0;  // Where it lies when siblings stand side by side, the largest first.
  AllocationId largest = 0;
};

// What is alive, by the user's own frames from the outermost on. Nodes of under a thousandth of it are left out.
std::vector<ByteNode> byteTreeOf(const Heap& heap, const HeapState& state);

}  // namespace opscope
