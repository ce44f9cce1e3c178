#include "model/base/parallel.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "model/base/cancellation.h"

namespace opscope {

size_t workerCount() {
  constexpr size_t kMostWorkers = 32;  // Beyond this, reading the input is the limit.
  size_t count = 0;
  const char* setting = std::getenv("OPSCOPE_THREADS");
  if (setting == nullptr || !absl::SimpleAtoi(setting, &count)) count = std::thread::hardware_concurrency();
  return std::clamp<size_t>(count, 1, kMostWorkers);
}

void parallelFor(size_t count, absl::FunctionRef<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto drain = [&, cancelled = CancellationScope::current()] {
    const CancellationScope scope(cancelled);
    try {
      for (size_t index = next++; index < count; index = next++) {
        stopIfCancelled();
        work(index);
      }
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < std::min(count, workerCount())) helpers.emplace_back(drain);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work.
    }
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace opscope
