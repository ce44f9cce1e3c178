#pragma once

#include <functional>
#include <memory>

namespace opscope {

// Runs work beside the window's thread, one piece at a time. Only the newest request's result is delivered, and none
// once this object is gone, so work must own what it uses and `deliver` may refer to the owner.
class LatestJob {
 public:
  LatestJob();
  LatestJob(const LatestJob&) = delete;
  LatestJob& operator=(const LatestJob&) = delete;
  ~LatestJob() { cancel(); }

  template <typename Work, typename Deliver>
  void start(Work work, Deliver deliver) {
    enqueue([work = std::move(work), deliver = std::move(deliver)]() -> Delivery {
      return [result = std::make_shared<decltype(work())>(work()), deliver] { deliver(std::move(*result)); };
    });
  }
  void cancel();
  bool busy() const;

  // What is called on the window's thread when any work runs out of memory. Empty for nothing.
  static inline std::function<void()> onOutOfMemory;

  // To be called before the application object goes.
  static void waitForAll();

 private:
  using Delivery = std::function<void()>;
  using Task = std::function<Delivery()>;
  struct State;

  void enqueue(Task task);
  static void runNext(const std::shared_ptr<State>& state);

  std::shared_ptr<State> state_;
};

}  // namespace opscope
