#include "model/base/parallel.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <optional>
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

namespace {

class PipelineRun {
 public:
  PipelineRun(size_t slots, Pipeline steps) : steps_(steps), prepared_(slots) {}

  void work() {
    try {
      while (const std::optional<size_t> slot = take()) {
        steps_.prepare(*slot);
        commitFrom(*slot);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      abandoned_ = true;
      slotFreed_.notify_all();
      throw;
    }
  }

 private:
  std::optional<size_t> take() {
    const std::scoped_lock taking(taking_);
    {
      std::unique_lock lock(mutex_);
      slotFreed_.wait(lock, [&] { return abandoned_ || taken_ < committed_ + prepared_.size(); });
      if (abandoned_) return std::nullopt;
    }
    return steps_.take(taken_ % prepared_.size()) ? std::optional(taken_++ % prepared_.size()) : std::nullopt;
  }

  // Whoever prepared the piece whose turn it is also commits those that are waiting behind it.
  void commitFrom(size_t slot) {
    std::unique_lock lock(mutex_);
    prepared_[slot] = true;
    if (slot != committed_ % prepared_.size()) return;
    for (; !abandoned_ && prepared_[slot]; slot = committed_ % prepared_.size()) {
      lock.unlock();
      steps_.commit(slot);
      lock.lock();
      prepared_[slot] = false;
      ++committed_;
      slotFreed_.notify_all();
    }
  }

  Pipeline steps_;
  std::mutex taking_;
  size_t taken_ = 0;
  std::mutex mutex_;
  std::condition_variable slotFreed_;
  std::vector<bool> prepared_;  // By slot.
  size_t committed_ = 0;
  bool abandoned_ = false;
};

}  // namespace

void runPipeline(size_t slots, Pipeline steps) {
  PipelineRun run(slots, steps);
  parallelFor(slots, [&](size_t /*thread*/) { run.work(); });
}

}  // namespace opscope
