#pragma once

#include <cmath>
#include <cstdint>

// Arithmetic on counts that a file states. They can be anything, so a result stops at the ends of the range.
namespace opscope {

inline int64_t saturatingSum(int64_t first, int64_t second) {
  int64_t sum = 0;
  if (!__builtin_add_overflow(first, second, &sum)) return sum;
  return second > 0 ? INT64_MAX : INT64_MIN;
}

inline int64_t saturatingRound(double value) {
  if (std::abs(value) < 0x1p63) return std::llround(value);
  return value > 0 ? INT64_MAX : INT64_MIN;
}

}  // namespace opscope
