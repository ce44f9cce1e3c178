#include "model/import/tally.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text/numbers.h"

namespace opscope {

void Tally::merge(const Tally& other) {
  count += other.count;
  firstOffset = std::min(firstOffset, other.firstOffset);
}

std::string Tally::warning(std::string_view what, std::string_view noun) const {
  const bool placed = firstOffset != Tally().firstOffset;
  const std::string place =
      fmt::format(", {}at byte {}", count == 1 ? "" : "the first ", formatCount(static_cast<int64_t>(firstOffset)));
  return fmt::format("{} ({}{}).", what, countOf(count, noun), placed ? place : "");
}

}  // namespace opscope
