#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace opscope {

// A stretch of a sequence that is one part over and over, as the layers of a model are.
struct Repeats {
  size_t first = 0;
  size_t period = 0;
  size_t count = 0;
};

// Of the parts that come at least 4 times in a row, that which covers the most, if it covers half.
std::optional<Repeats> repeatsIn(std::span<const uint32_t> names);

}  // namespace opscope
