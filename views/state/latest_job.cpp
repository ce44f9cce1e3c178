#include "views/state/latest_job.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <deque>
#include <mutex>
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

// Carries calls from thread to thread. Qt is only told that there is one, since ThreadSanitizer cannot see its locks.
class Mailbox : public QObject {
 public:
  void put(std::function<void()> call) {
    const std::scoped_lock lock(mutex_);
    calls_.push_back(std::move(call));
  }
  void runFirst() {
    std::unique_lock lock(mutex_);
    const std::function<void()> call = std::move(calls_.front());
    calls_.pop_front();
    lock.unlock();
    call();
  }

 private:
  void customEvent(QEvent* /*event*/) override { runFirst(); }

  std::mutex mutex_;
  std::deque<std::function<void()>> calls_;
};

// Never destroyed, since what is left in them may own things that need the application.
Mailbox& tasks() {
  static auto* const kTasks = new Mailbox;
  return *kTasks;
}

Mailbox& results() {
  static auto* const kResults = new Mailbox;
  return *kResults;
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
  tasks().put([state, task = std::exchange(state->waiting, {}), &results = results()] {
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
    results.put([state, delivery = std::move(delivery)] {
      state->running = false;
      if (!state->stale && delivery) delivery();
      runNext(state);
    });
    QCoreApplication::postEvent(&results, new QEvent(QEvent::User));
  });
  pool().start([] { tasks().runFirst(); });
}

}  // namespace opscope
