#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace opscope {

// Counts one kind of fault, so that a million of them make one warning.
struct Tally {
  int64_t count = 0;
  uint64_t firstOffset = std::numeric_limits<uint64_t>::max();

  void note(uint64_t offset) { merge({1, offset}); }
  void merge(const Tally& other);

  // "`what` (3 events, the first at byte 1,204)."
  std::string warning(std::string_view what, std::string_view noun) const;
};

}  // namespace opscope
