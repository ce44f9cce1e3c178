// Lets the large blocks of every container move to temporary files, as those of a Column do.
#include <algorithm>
#include <new>

#include "model/base/platform/blocks.h"

void* operator new(size_t bytes) {
  while (true) {
    if (void* block = opscope::allocateBlock(std::max<size_t>(bytes, 1))) return block;
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) throw std::bad_alloc();
    handler();
  }
}

void operator delete(void* block) noexcept { opscope::freeBlock(block); }

void operator delete(void* block, size_t /*bytes*/) noexcept { opscope::freeBlock(block); }
