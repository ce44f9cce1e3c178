#include "model/base/memory.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace opscope {

void returnLargeBlocksWhenFreed() {
#ifdef __GLIBC__
  // Left to itself, glibc raises this threshold to 32 MiB as soon as such a block is freed.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

}  // namespace opscope
