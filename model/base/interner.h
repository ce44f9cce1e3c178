#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace opscope {

// Numbers distinct strings from 0, in order of first sight. The empty string is always 0.
class Interner {
 public:
  Interner() { intern({}); }
  Interner(Interner&&) noexcept = default;
  Interner& operator=(Interner&&) noexcept = default;
  Interner(const Interner&) = delete;  // The index points into texts_.
  Interner& operator=(const Interner&) = delete;
  ~Interner() = default;

  uint32_t intern(std::string_view text) {
    if (const auto found = ids_.find(text); found != ids_.end()) return found->second;
    const uint32_t id = size();
    ids_.emplace(texts_.emplace_back(text), id);
    return id;
  }
  const std::string& operator[](uint32_t id) const { return texts_[id]; }
  uint32_t size() const { return static_cast<uint32_t>(texts_.size()); }

 private:
  std::deque<std::string> texts_;
  absl::flat_hash_map<std::string_view, uint32_t> ids_;
};

}  // namespace opscope
