#include "views/state/latest_job.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <new>

#include "model/base/cancellation.h"

namespace opscope {
namespace {

QThreadPool& pool() {
  // More threads than cores, so that a long load never keeps a short analysis waiting.
  constexpr int kThreads = 32;
  static QThreadPool threads;
  threads.setMaxThreadCount(kThreads);
  return threads;
}

}  // namespace

// Touched only on the window's thread.
struct LatestJob::State {
  Task waiting;
  bool running = false;
  std::atomic<bool> stale = false;  // But the work reads this.
};

LatestJob::LatestJob() : state_(std::make_shared<State>()) {}

void LatestJob::cancel() {
  state_->waiting = {};
  state_->stale = true;
}

bool LatestJob::busy() const { return state_->waiting || (state_->running && !state_->stale); }

void LatestJob::waitForAll() { pool().waitForDone(); }

void LatestJob::enqueue(Task task) {
  cancel();
  state_->waiting = std::move(task);
  runNext(state_);
}

void LatestJob::runNext(const std::shared_ptr<State>& state) {
  if (state->running || !state->waiting) return;
  state->running = true;
  state->stale = false;
  pool().start([state, task = std::exchange(state->waiting, {})] {
    Delivery delivery;
    try {
      const CancellationScope scope(&state->stale);
      delivery = task();
    } catch (const Cancelled&) {
      delivery = {};
    } catch (const std::bad_alloc&) {
      delivery = [] {
        if (onOutOfMemory) onOutOfMemory();
      };
    }
    const auto finish = [state, delivery] {
      state->running = false;
      if (!state->stale && delivery) delivery();
      runNext(state);
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), finish, Qt::QueuedConnection);
  });
}

}  // namespace opscope
