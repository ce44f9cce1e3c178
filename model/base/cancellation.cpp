#include "model/base/cancellation.h"

#include <utility>

namespace opscope {
namespace {

thread_local const std::atomic<bool>* currentFlag = nullptr;

}  // namespace

CancellationScope::CancellationScope(const std::atomic<bool>* flag) : outer_(std::exchange(currentFlag, flag)) {}

CancellationScope::~CancellationScope() { currentFlag = outer_; }

const std::atomic<bool>* CancellationScope::current() { return currentFlag; }

void stopIfCancelled() {
  if (currentFlag != nullptr && *currentFlag) throw Cancelled();
}

}  // namespace opscope
