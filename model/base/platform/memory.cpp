#include "model/base/platform/memory.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace opscope {

void returnLargeBlocksWhenFreed() {
#ifdef __GLIBC__
  // Left to itself, glibc raises this threshold to 32 MiB as soon as such a block is freed.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

void returnFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void preferHugePages([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes) {
#ifdef __GLIBC__
  // A virtual machine must often get a huge page back from its host. For smaller blocks that costs more than it saves.
  constexpr size_t kLeastBytes = size_t{128} << 20;
  if (bytes < kLeastBytes) return;
  // All of the block's mapping: advice on a part would split it, and realloc could then no longer move it by remapping.
  const size_t lead = reinterpret_cast<uintptr_t>(block) % static_cast<size_t>(sysconf(_SC_PAGESIZE));
  madvise(static_cast<char*>(block) - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
#endif
}

}  // namespace opscope
