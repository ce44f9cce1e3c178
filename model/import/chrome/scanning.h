#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "model/import/chrome/json_tokens.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Finds where JSON values end, many bytes at a time. The text must be readable for kScanBytes past `end`. Each function
// gives null for what it cannot vouch for, valid or not.
namespace opscope::chrome {

inline constexpr size_t kScanBytes = 32;

// kScanBytes of text. Its tests give a bit for each byte, the first lowest.
class TextBlock {
 public:
  using Half = signed char __attribute__((vector_size(kScanBytes / 2)));

  explicit TextBlock(const char* text) {
    std::memcpy(&low_, text, sizeof(Half));
    std::memcpy(&high_, text + sizeof(Half), sizeof(Half));
  }

  template <typename Test>
  uint32_t where(Test test) const {
    return bitsOf(test(low_), test(high_));
  }
  // The text must have such a byte.
  template <typename Test>
  static const char* firstOf(const char* text, Test test) {
    while (TextBlock(text).where(test) == 0) text += kScanBytes;
    return text + std::countr_zero(TextBlock(text).where(test));
  }
  uint32_t differencesFrom(const TextBlock& other) const { return ~bitsOf(low_ == other.low_, high_ == other.high_); }

 private:
  static uint32_t bitsOf(Half low, Half high) { return bitsOf(low) | (bitsOf(high) << sizeof(Half)); }
  static uint32_t bitsOf(Half half) {
#ifdef __SSE2__
    return static_cast<uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(half)));
#else
    static_assert(std::endian::native == std::endian::little);
    const auto gather = [](uint64_t bytes) { return ((bytes & 0x8040201008040201) * 0x0101010101010101) >> 56; };
    const auto [first, second] = std::bit_cast<std::array<uint64_t, 2> >(half);
    return static_cast<uint32_t>(gather(first) | (gather(second) << 8));
#endif
  }

  Half low_{};
  Half high_{};
};

// The closing quote of the string that `at` is in.
[[gnu::always_inline]] inline const char* endOfString(const char* at, const char* end) {
  while (at < end) {
    // What is not ASCII is negative.
    const uint32_t stops = TextBlock(at).where([](auto c) { return (c == '"') | (c == '\\') | (c < ' '); });
    at += std::countr_zero(stops);
    if (stops == 0) continue;
    if (at >= end) break;
    if (*at == '"') return at;
    const size_t length = *at == '\\' ? escapeLength({at, end}) : utf8Length({at, end});
    if (length < 2) break;
    at += length;
  }
  return nullptr;
}

// Past the number, or the true, false or null, that starts at `at`.
[[gnu::always_inline]] inline const char* endOfScalar(const char* at, const char* end) {
  if (!isDigit(at[0]) && (at[0] != '-' || !isDigit(at[1]))) {
    for (const std::string_view word : {"true", "false", "null"}) {
      if (std::string_view(at, end).starts_with(word)) return at + word.size();
    }
    return nullptr;
  }
  at += std::countr_one(TextBlock(at).where([](auto c) { return (c >= '-') & (c <= '9'); }));
  if (at < end && (*at == 'e' || *at == 'E')) {
    for (++at; at < end && (isDigit(*at) || *at == '-' || *at == '+');) ++at;
  }
  return at < end ? at : nullptr;
}

// Past the list or object that opens at `at`. As simdjson does for what it skips, this only counts brackets.
inline const char* endOfNested(const char* at, const char* end) {
  constexpr char kCase = 'a' - 'A';  // It also turns square brackets into curly ones.
  int64_t depth = 0;
  uint32_t carried = 0;  // All bits, if the block starts inside a string.
  while (at < end) {
    const TextBlock block(at);
    uint32_t quoted = block.where([](auto c) { return c == '"'; });
    for (const int shift : {1, 2, 4, 8, 16}) quoted ^= quoted << shift;
    quoted ^= carried;
    const uint32_t brackets = block.where([](auto c) { return ((c | kCase) == '{') | ((c | kCase) == '}'); }) & ~quoted;
    const uint32_t unusual = block.where([](auto c) { return (c == '\\') | (c < 0); }) |
                             (block.where([](auto c) { return c < ' '; }) & quoted);
    const uint32_t usual = ~unusual & (unusual - 1);
    for (uint32_t left = brackets & usual; left != 0; left &= left - 1) {
      const char* bracket = at + std::countr_zero(left);
      depth += (*bracket | kCase) == '{' ? 1 : -1;
      if (depth == 0) return bracket < end ? bracket + 1 : nullptr;
    }
    carried = unusual == 0 ? 0 - (quoted >> (kScanBytes - 1)) : 0;
    at += std::countr_zero(unusual);
    if (unusual == 0) continue;
    at = (quoted & (usual + 1)) != 0 ? endOfString(at, end) : nullptr;
    if (at == nullptr) break;
    ++at;
  }
  return nullptr;
}

// The number that 1 to 16 digits spell; -1 for any other text.
[[gnu::always_inline]] inline int64_t fewDigits(std::string_view text) {
  constexpr size_t kWord = sizeof(uint64_t);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  if (text.empty() || text.size() > 2 * kWord) return -1;
  uint64_t strays = 0;
  const auto valueOf = [&](const char* digits, size_t count) {
    uint64_t lanes = 0;
    std::memcpy(&lanes, digits, kWord);
    lanes = (lanes ^ ('0' * kEachByte)) << (8 * (kWord - count));
    strays |= (lanes | (lanes + ((0x80 - 10) * kEachByte))) & (0x80 * kEachByte);
    // Neighbouring lanes are joined, three times over.
    lanes = ((lanes * 10) + (lanes >> 8)) & 0x00FF00FF00FF00FF;
    lanes = ((lanes * 100) + (lanes >> 16)) & 0x0000FFFF0000FFFF;
    return ((lanes * 10'000) + (lanes >> 32)) & 0xFFFFFFFF;
  };
  const size_t first = text.size() > kWord ? text.size() - kWord : text.size();
  uint64_t value = valueOf(text.data(), first);
  if (text.size() > kWord) value = (value * 100'000'000) + valueOf(&text[first], kWord);
  return strays == 0 ? static_cast<int64_t>(value) : -1;
}

}  // namespace opscope::chrome
