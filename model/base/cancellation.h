#pragma once

#include <atomic>
#include <exception>

// Lets long work be stopped without passing a flag through every analysis.
namespace opscope {

struct Cancelled : std::exception {};

// While it lives, work on this thread, and what that hands to parallelFor(), throws Cancelled soon after `flag` is set.
class CancellationScope {
 public:
  explicit CancellationScope(const std::atomic<bool>* flag);
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope();

  // Null outside any scope.
  static const std::atomic<bool>* current();

 private:
  const std::atomic<bool>* outer_;
};

void stopIfCancelled();

// For the nth turn of a tight loop.
inline void stopIfCancelled(size_t turn) {
  if (turn % 16384 == 0) stopIfCancelled();
}

}  // namespace opscope
