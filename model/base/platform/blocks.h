#pragma once

#include <cstddef>

// As malloc, realloc and free. But where memory is short, a large block is a mapped temporary file, of which the system
// keeps in memory only as much as it can spare. So a profile may be larger than memory.
namespace opscope {

// Null if there is no room for it in either place.
void* allocateBlock(size_t bytes);
// Keeps the first `used` bytes. If it gives null, `block` is as it was.
void* growBlock(void* block, size_t used, size_t bytes);
void freeBlock(void* block);

bool isInFile(const void* block);

}  // namespace opscope
