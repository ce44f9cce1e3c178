#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "model/base/enum_names.h"
#include "model/profile/heap.h"

namespace opscope {

using AllocationId = uint32_t;

struct HeapState {
  Moment moment = 0;
  std::vector<AllocationId> alive;  // The largest first, and ties by address.
  int64_t untrackedBytes = 0;       // In use, but in no allocation that was recorded.
};

HeapState stateAt(const Heap& heap, Moment moment);

enum class OwnerBy : uint8_t { Site, Module, Stack };
inline constexpr std::array kOwnerBys = {OwnerBy::Site, OwnerBy::Module, OwnerBy::Stack};
EnumNames<OwnerBy> namesOf(OwnerBy any);

// Allocations of one owner have the same.
uint32_t ownerKeyOf(const Heap& heap, const Allocation& allocation, OwnerBy by);
// Empty for what has no owner.
std::string ownerNameOf(const Heap& heap, uint32_t key, OwnerBy by);
// The same for people: it says why there is none.
std::string ownerTitleOf(Heap::Owners owners, const std::string& name, OwnerBy by = OwnerBy::Site);

struct MemoryOwner {
  std::string name;
  int64_t bytes = 0;
  int64_t count = 0;
  AllocationId largest = 0;
};

// The largest first, and ties by name.
std::vector<MemoryOwner> ownersOf(const Heap& heap, const HeapState& state, OwnerBy by);

// What the untracked bytes are.
std::string untrackedTitleOf(Heap::Owners owners);
// How far the owners can be trusted, in a sentence or two.
std::string ownersNoteOf(const Heap& heap);

struct SegmentUse {
  uint64_t address = 0;
  int64_t bytes = 0;
  int64_t usedBytes = 0;
  std::vector<AllocationId> blocks;  // By address.

  // Free, but not to be given back while a block lives in it.
  int64_t strandedBytes() const { return blocks.empty() ? 0 : std::max<int64_t>(bytes - usedBytes, 0); }
};

// The most stranded first. Only a snapshot has any.
std::vector<SegmentUse> segmentsOf(const Heap& heap, const HeapState& state);
int64_t strandedBytesOf(std::span<const SegmentUse> segments);

}  // namespace opscope
