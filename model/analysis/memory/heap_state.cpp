#include "model/analysis/memory/heap_state.h"

#include <algorithm>

#include "model/base/cancellation.h"
#include "model/base/saturating.h"

namespace opscope {

HeapState stateAt(const Heap& heap, Moment moment) {
  HeapState state{.moment = moment, .untrackedBytes = heap.live[moment]};
  for (AllocationId id = 0; id < heap.allocations.size(); ++id) {
    stopIfCancelled(id);
    if (!heap.allocations[id].isAliveAt(moment)) continue;
    state.alive.push_back(id);
    state.untrackedBytes = std::max<int64_t>(state.untrackedBytes - heap.allocations[id].bytes, 0);
  }
  std::ranges::stable_sort(state.alive, {}, [&](AllocationId id) {
    return std::pair(-heap.allocations[id].bytes, heap.allocations[id].address);
  });
  return state;
}

EnumNames<OwnerBy> namesOf(OwnerBy /*any*/) {
  static constexpr auto kNames = std::to_array<EnumName<OwnerBy>>(
      {{OwnerBy::Site, "site", "Site"}, {OwnerBy::Module, "module", "Module"}, {OwnerBy::Stack, "stack", "Stack"}});
  return kNames;
}

uint32_t ownerKeyOf(const Heap& heap, const Allocation& allocation, OwnerBy by) {
  const Stacks::Node& node = heap.stacks->nodes[allocation.stack];
  return by == OwnerBy::Stack ? allocation.stack : (by == OwnerBy::Site ? node.site : node.module);
}

std::string ownerNameOf(const Heap& heap, uint32_t key, OwnerBy by) {
  constexpr size_t kMostFrames = 4;
  if (by != OwnerBy::Stack) return heap.stacks->names[key];
  std::vector<const Stacks::Frame*> frames = heap.stacks->framesOf(key);
  if (!std::ranges::all_of(frames, &Stacks::Frame::inLibrary))
    std::erase_if(frames, [](const Stacks::Frame* frame) { return frame->inLibrary; });
  std::string name;
  for (size_t index = 0; index < std::min(frames.size(), kMostFrames); ++index)
    name += (index == 0 ? "" : " ‹ ") + frames[index]->name;
  return name;
}

std::string ownerTitleOf(Heap::Owners owners, const std::string& name, OwnerBy by) {
  if (!name.empty()) return name;
  if (owners != Heap::Owners::None && by == OwnerBy::Module) return "(in no module)";
  if (owners == Heap::Owners::ByStack && by == OwnerBy::Site) return "(no Python frame)";
  return owners == Heap::Owners::ByThread ? "(outside any op)" : "(no owner was recorded)";
}

std::vector<MemoryOwner> ownersOf(const Heap& heap, const HeapState& state, OwnerBy by) {
  std::vector<MemoryOwner> owners;
  absl::flat_hash_map<uint32_t, size_t> places;
  for (const AllocationId id : state.alive) {
    const auto [place, isNew] = places.try_emplace(ownerKeyOf(heap, heap.allocations[id], by), owners.size());
    if (isNew) owners.push_back({.name = ownerNameOf(heap, place->first, by), .largest = id});
    MemoryOwner& owner = owners[place->second];
    owner.bytes = saturatingSum(owner.bytes, heap.allocations[id].bytes);
    ++owner.count;
  }
  std::ranges::stable_sort(owners, [](const MemoryOwner& one, const MemoryOwner& other) {
    return one.bytes != other.bytes ? one.bytes > other.bytes : one.name < other.name;
  });
  return owners;
}

std::string untrackedTitleOf(Heap::Owners owners) {
  if (owners == Heap::Owners::ByPlan) return "(not itemised)";
  return owners == Heap::Owners::ByThread ? "(from before the recording)" : "(in no recorded allocation)";
}

std::string ownersNoteOf(const Heap& heap) {
  const std::string estimate = heap.estimated ? " The file has no addresses, so frees are matched by size: the owners "
                                                "are an estimate, and all is counted from an unknown start."
                                              : "";
  switch (heap.owners) {
    case Heap::Owners::ByStack:
      return "Bytes are those that were asked for. The backward pass has no Python frame, nor has what is older than "
             "the recording and was freed in it.";
    case Heap::Owners::ByThread:
      return "A site is the operator around the allocation on its own thread." + estimate;
    case Heap::Owners::ByName:
      return "A site is the op that the allocator named." + estimate;
    case Heap::Owners::ByPlan:
      return "This is the compiler's plan for one run of one program, not a measurement. Arrays that the program is "
             "not given are outside it.";
    case Heap::Owners::None:
      break;
  }
  return "The file does not say who allocated, so no owner is given." + estimate;
}

std::vector<SegmentUse> segmentsOf(const Heap& heap, const HeapState& state) {
  std::vector<SegmentUse> uses;
  const Segments segments = heap.segmentsAt(state.moment);
  uses.reserve(segments.pieces.size());
  for (const auto& [address, piece] : segments.pieces)
    uses.push_back({address, static_cast<int64_t>(piece.end - address)});
  if (uses.empty()) return uses;
  std::vector<AllocationId> byAddress = state.alive;
  std::ranges::stable_sort(byAddress, {}, [&](AllocationId id) { return heap.allocations[id].address; });
  for (const AllocationId id : byAddress) {
    const Allocation& allocation = heap.allocations[id];
    const auto next = std::ranges::upper_bound(uses, allocation.address, {}, &SegmentUse::address);
    if (next == uses.begin() || allocation.address - next[-1].address >= static_cast<uint64_t>(next[-1].bytes))
      continue;
    next[-1].blocks.push_back(id);
    next[-1].usedBytes = saturatingSum(next[-1].usedBytes, allocation.blockBytes());
  }
  std::ranges::stable_sort(uses, std::greater(),
                           [](const SegmentUse& one) { return std::pair(one.strandedBytes(), one.bytes); });
  return uses;
}

int64_t strandedBytesOf(std::span<const SegmentUse> segments) {
  int64_t bytes = 0;
  for (const SegmentUse& segment : segments) bytes = saturatingSum(bytes, segment.strandedBytes());
  return bytes;
}

}  // namespace opscope
