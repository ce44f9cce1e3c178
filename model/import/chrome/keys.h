#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "model/base/interner.h"

namespace opscope::chrome {

// Several pieces of JSON text as one string to intern. JSON holds no raw NUL, so it can part them.
template <typename... Parts>
void joinKey(std::string& key, std::string_view first, Parts... rest) {
  key.resize((first.size() + ... + (1 + std::string_view(rest).size())));
  char* end = std::ranges::copy(first, key.data()).out;
  ((*end = '\0', end = std::ranges::copy(std::string_view(rest), end + 1).out), ...);
}

template <size_t Count>
std::array<std::string_view, Count> splitKey(std::string_view key) {
  std::array<std::string_view, Count> parts;
  for (std::string_view& part : parts) {
    part = key.substr(0, key.find('\0'));
    key.remove_prefix(std::min(part.size() + 1, key.size()));
  }
  return parts;
}

// Numbers such keys. One that it has met lately is found without being joined.
class KeyInterner {
 public:
  template <typename... Parts>
  [[gnu::always_inline]] uint32_t intern(Parts... parts) {
    uint64_t hash = 0;
    ((hash = (hash ^ sampleOf(parts)) * kGoldenRatio), ...);
    Recent& recent = recent_[hash >> (64 - kRecentBits)];
    std::string_view rest = recent.key;
    if ((takePart(rest, parts) && ...) && rest.empty()) return recent.id;
    joinKey(room_, parts...);
    recent.id = keys_.intern(room_);
    recent.key = {keys_[recent.id].c_str(), room_.size() + 1};
    return recent.id;
  }
  const std::string& operator[](uint32_t id) const { return keys_[id]; }

 private:
  static constexpr int kRecentBits = 11;
  static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

  struct Recent {
    std::string_view key;  // With a NUL after its last part too.
    uint32_t id = 0;
  };

  // A kernel's name is long, and keys that this cannot tell apart are only found more slowly.
  [[gnu::always_inline]] static uint64_t sampleOf(std::string_view part) {
    uint64_t sample = part.size();
    if (part.size() < sizeof(sample)) {
      for (const char c : part) sample = (sample << 8) | static_cast<unsigned char>(c);
      return sample;
    }
    const size_t last = part.size() - sizeof(sample);
    for (const size_t at : {size_t{0}, last / 2, last}) {
      uint64_t word = 0;
      std::memcpy(&word, &part[at], sizeof(word));
      sample = std::rotl(sample, 21) + word;
    }
    return sample;
  }
  [[gnu::always_inline]] static bool takePart(std::string_view& key, std::string_view part) {
    if (key.size() <= part.size() || key[part.size()] != '\0' || !key.starts_with(part)) return false;
    key.remove_prefix(part.size() + 1);
    return true;
  }

  Interner keys_;
  std::array<Recent, size_t{1} << kRecentBits> recent_;
  std::string room_;
};

}  // namespace opscope::chrome
