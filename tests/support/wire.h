#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace opscope::test::wire {

inline std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

inline std::string field(uint64_t number, uint64_t value) { return varint(number << 3U) + varint(value); }

inline std::string field(uint64_t number, std::string_view bytes) {
  return varint((number << 3U) | 2U).append(varint(bytes.size())).append(bytes);
}

}  // namespace opscope::test::wire
