#include "model/base/platform/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "model/base/platform/blocks.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace opscope {
namespace {

uint64_t pageBytes() { return static_cast<uint64_t>(sysconf(_SC_PAGESIZE)); }

// A cluster's job, or a container, has only a part of the machine's.
uint64_t usableMemory() {
  uint64_t usable = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * pageBytes();
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    std::filesystem::path folder = "/sys/fs";
    for (const std::filesystem::path& part : "cgroup" / std::filesystem::path(line.substr(4))) {
      folder /= part;
      if (uint64_t most = 0; std::ifstream(folder / "memory.max") >> most) usable = std::min(usable, most);
    }
  }
  return usable;
}

}  // namespace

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

bool isShortOfMemory(size_t bytes) {
  static const uint64_t kUsable = usableMemory();
  uint64_t resident = 0;
  uint64_t inFiles = 0;
  uint64_t data = 0;
  uint64_t other = 0;
  std::ifstream("/proc/self/statm") >> other >> resident >> inFiles >> other >> other >> data;
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_DATA, &limit);
  // The rest is left for small blocks. That limit also counts what is only reserved, such as the threads' stacks.
  return ((resident - inFiles) * pageBytes()) + bytes > kUsable / 3 * 2 ||
         (data * pageBytes()) + bytes > limit.rlim_cur / 3;
}

void preferHugePages([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes) {
#ifdef __GLIBC__
  // A virtual machine must often get a huge page back from its host. For smaller blocks that costs more than it saves.
  constexpr size_t kLeastBytes = size_t{128} << 20;
  if (bytes < kLeastBytes || isInFile(block)) return;
  // All of the block's mapping: advice on a part would split it, and realloc could then no longer move it by remapping.
  const size_t lead = reinterpret_cast<uintptr_t>(block) % pageBytes();
  madvise(static_cast<char*>(block) - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
#endif
}

}  // namespace opscope
