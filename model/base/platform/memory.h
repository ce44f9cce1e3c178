#pragma once

#include <cstddef>
#include <vector>

// Advice to the allocator and the kernel. Where they take none, these do nothing.
namespace opscope {

// Call it once, first thing. Keeps the peak low: a large block goes back to the system as soon as it is freed.
void returnLargeBlocksWhenFreed();

// After a load, which leaves many small blocks free.
void returnFreeMemory();

// Whether so many more bytes would bring the process near to what the machine, its control group or `ulimit -d` allows.
bool isShortOfMemory(size_t bytes);

// For a block from malloc or allocateBlock. Faulting in 4 KB at a time costs more than filling the memory does.
void preferHugePages(void* block, size_t bytes);

template <typename T>
void reserveLarge(std::vector<T>& values, size_t count) {
  values.reserve(count);
  preferHugePages(values.data(), count * sizeof(T));
}

}  // namespace opscope
