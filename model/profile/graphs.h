#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "model/profile/ids.h"
#include "model/profile/op.h"
#include "model/profile/time.h"

namespace opscope {

// A GPU graph's operators run once, while it is captured. Its replays run only the kernels.

using CapturedId = uint32_t;  // Into Profile::capturedCalls.
inline constexpr CapturedId kNotCaptured = std::numeric_limits<CapturedId>::max();

// A slice that ran during a capture, perhaps in another file. It has no time. Its callers come before it.
struct CapturedCall {
  OpId op = 0;
  ShapeId shape = 0;
  CapturedId parent = kNotCaptured;   // The callers that began before the capture are not kept.
  CapturedId forward = kNotCaptured;  // Of a node of the backward pass.
  bool recomputed = false;
  std::optional<OpCost> cost;

  // As it is in a profile that has its callers from `first` on.
  CapturedCall moved(CapturedId first, OpId newOp, ShapeId newShape) const {
    const auto shifted = [first](CapturedId id) { return id == kNotCaptured ? id : id + first; };
    return {newOp, newShape, shifted(parent), shifted(forward), recomputed, cost};
  }
};

enum class WorkKind : uint8_t { Kernel, Copy, Fill };

// Stands for a kernel's name, within one run of the program. Never 0.
inline uint64_t keyOfKernel(std::string_view name) { return std::hash<std::string_view>()(name) | 1; }

struct CapturedGraph {
  struct Launch {
    CapturedId call = 0;
    WorkKind kind = WorkKind::Kernel;
    uint64_t kernel = 0;  // keyOfKernel, or 0 if the name was not recorded.
  };

  std::vector<Launch> launches;  // In time order.
  Ticks end = 0;                 // 0 for one from another file.
  // From the range that a server captured it in: the batch size, and its place among that range's graphs.
  int64_t batchSize = 0;
  uint32_t piece = 0;
  uint32_t pieces = 0;
};

// The replays that ran one sequence of kernels.
struct ReplayedGraph {
  int64_t kernels = 0;
  int64_t replays = 0;
  int64_t tiedReplays = 0;  // To their capture.
  Ticks total = 0;
  int64_t period = 0;  // Of the part that repeats; 0 if none does.
  int64_t repeats = 0;
};

}  // namespace opscope
