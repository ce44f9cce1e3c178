#include "model/base/platform/pages.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace opscope {
namespace {

void advise(std::span<const std::byte> values, int advice) {
  constexpr size_t kLeastBytes = size_t{64} << 10;
  if (values.size() < kLeastBytes) return;
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  void* first = const_cast<std::byte*>(values.data());
  size_t bytes = values.size();
  if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, advice);
}

}  // namespace

void claimPages([[maybe_unused]] std::span<const std::byte> values) {
#ifdef MADV_POPULATE_WRITE
  advise(values, MADV_POPULATE_WRITE);
#endif
}

void giveUpPages(std::span<const std::byte> values) { advise(values, MADV_DONTNEED); }

void startWritingBack([[maybe_unused]] int descriptor) {
#ifdef SYNC_FILE_RANGE_WRITE
  sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

}  // namespace opscope
