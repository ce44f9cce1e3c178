#pragma once

#include <vector>

#include "model/analysis/memory/heap_state.h"
#include "model/analysis/query/scope.h"

namespace opscope {

// What a digest keeps of a heap.
struct HeapSummary {
  std::string name;
  Heap::Owners owners = Heap::Owners::None;
  bool estimated = false;
  int64_t peakBytes = 0;
  int64_t untrackedBytes = 0;
  std::vector<MemoryOwner> atPeak;  // By site, as the next.
  std::vector<MemoryOwner> atDump;  // Only of a snapshot.
  size_t heap = 0;
  Moment peak = 0;
};

// The first and the last of the heap's moments in the scope's range.
std::pair<Moment, Moment> momentsIn(const Heap& heap, const Scope& scope);

// The highest peak first.
std::vector<HeapSummary> heapSummaries(const Profile& profile, const Scope& scope);

// As Evidence::query names it, and back.
std::string placeInMemory(size_t heap, Moment moment);
std::optional<std::pair<size_t, Moment>> parsePlaceInMemory(std::string_view text);

}  // namespace opscope
