#include "model/base/platform/blocks.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "model/base/platform/memory.h"
#include "model/base/platform/temporary.h"

namespace opscope {
namespace {

constexpr size_t kLeastInFile = size_t{256} << 10;
constexpr uintptr_t kSmallestPage = 4096;

struct MappedBlocks {
  std::mutex mutex;
  std::map<const void*, size_t> sizes;
};

// Never destroyed, since blocks are freed until the very end. Null until a block is mapped.
std::atomic<MappedBlocks*> mapped;

MappedBlocks* mappedAround(const void* block) {
  return reinterpret_cast<uintptr_t>(block) % kSmallestPage == 0 ? mapped.load() : nullptr;
}

void* mapIfShort(size_t bytes) {
  if (bytes < kLeastInFile || !isShortOfMemory(bytes)) return nullptr;
  const int file = openUnnamedFile(temporaryFolder());
  if (file < 0) return nullptr;
  // The room is claimed now, since a write to a mapping cannot report a full disk.
  void* block = ::posix_fallocate(file, 0, static_cast<off_t>(bytes)) == 0
                    ? ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                    : MAP_FAILED;
  ::close(file);
  if (block == MAP_FAILED) return nullptr;
  static MappedBlocks* const blocks = mapped = new MappedBlocks;
  const std::scoped_lock lock(blocks->mutex);
  blocks->sizes.emplace(block, bytes);
  return block;
}

}  // namespace

bool isInFile(const void* block) {
  MappedBlocks* blocks = mappedAround(block);
  if (blocks == nullptr) return false;
  const std::scoped_lock lock(blocks->mutex);
  return blocks->sizes.contains(block);
}

void* allocateBlock(size_t bytes) {
  void* block = mapIfShort(bytes);
  return block != nullptr ? block : std::malloc(bytes);
}

void* growBlock(void* block, size_t used, size_t bytes) {
  void* grown = mapIfShort(bytes);
  if (grown == nullptr && !isInFile(block)) return std::realloc(block, bytes);
  if (grown == nullptr) grown = std::malloc(bytes);
  if (grown == nullptr || block == nullptr) return grown;
  std::memcpy(grown, block, used);
  freeBlock(block);
  return grown;
}

void freeBlock(void* block) {
  if (!isInFile(block)) return std::free(block);
  std::unique_lock lock(mapped.load()->mutex);
  const auto entry = mapped.load()->sizes.extract(block);
  lock.unlock();  // Deleting the entry may lead here again.
  ::munmap(block, entry.mapped());
}

}  // namespace opscope
