#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace opscope {

using SliceId = uint32_t;
using TrackId = uint32_t;
using DeviceId = uint32_t;
using ShapeId = uint32_t;  // Into Profile::shapes; 0 is "not recorded".

inline constexpr SliceId kNoSlice = std::numeric_limits<SliceId>::max();
inline constexpr uint64_t kNoLocator = std::numeric_limits<uint64_t>::max();

struct SliceRange {
  SliceId begin = 0;
  SliceId end = 0;

  size_t size() const { return end - begin; }
  bool contains(SliceId slice) const { return slice >= begin && slice < end; }
};

}  // namespace opscope
