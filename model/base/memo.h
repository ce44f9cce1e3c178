#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

namespace opscope {

// Keeps the latest results of costly work by their keys, for any thread. What throws is tried again.
template <typename Result>
class Memo {
 public:
  explicit Memo(size_t most = SIZE_MAX) : most_(most) {}

  template <typename Make>
  std::shared_ptr<const Result> of(const std::string& key, Make make) {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(results_, key, &Entry::first);
    if (known != results_.end()) return known->second;
    auto made = std::make_shared<const Result>(make());
    if (results_.size() == most_) results_.pop_front();
    return results_.emplace_back(key, std::move(made)).second;
  }

 private:
  using Entry = std::pair<std::string, std::shared_ptr<const Result>>;

  size_t most_;
  std::mutex mutex_;
  std::deque<Entry> results_;
};

}  // namespace opscope
