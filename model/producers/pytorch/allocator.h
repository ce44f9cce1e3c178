#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/profile/heap.h"

// PyTorch's caching allocator, and who asks it for memory.
namespace opscope::pytorch {

// Whether an operator only allocates for the one that called it.
bool onlyAllocates(std::string_view op);

// A frame of a snapshot's stack, of Python or of C++.
struct SnapshotFrame {
  std::string path;
  int64_t line = 0;
  std::string function;
};

Stacks::Frame describeFrame(const SnapshotFrame& frame);

struct StackOwner {
  std::string site;  // The innermost line outside the installed packages, or else of any Python: "train.py:30".
  std::string module;
  bool followsForward = false;  // It is of the backward pass or the optimizer.
};

// `frames` has the innermost first.
StackOwner ownerOfStack(std::span<const SnapshotFrame* const> frames);

// Gives a snapshot's allocations the blocks that the caching allocator would, and finds the most that those held.
void estimateBlocks(Heap& heap);

}  // namespace opscope::pytorch
