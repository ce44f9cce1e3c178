#include "model/profile/heap_draft.h"

#include <algorithm>

#include "model/base/cancellation.h"
#include "model/base/limits.h"

namespace opscope {
namespace {

class Replayer {
 public:
  Replayer(Heap& heap, bool listsEarlier) : heap_(heap), listsEarlier_(listsEarlier) {}

  void add(const HeapDraft::Entry& entry, Moment moment) {
    if (entry.bytes > 0) allocate(entry, moment);
    if (entry.bytes < 0) release(entry, moment);
  }

  void settleWith(const std::vector<Allocation>& survivors) {
    for (const Allocation& survivor : survivors) {
      if (const auto own = byAddress_.extract(survivor.address)) {
        Allocation& allocation = heap_.allocations[own.mapped()];
        allocation.padding = survivor.padding;
        if (allocation.stack == 0) allocation.stack = survivor.stack;
      } else {
        heap_.allocations.push_back(survivor);
      }
    }
    contradictions += static_cast<int64_t>(byAddress_.size());
  }

  int64_t contradictions = 0;

 private:
  void allocate(const HeapDraft::Entry& entry, Moment moment) {
    const auto id = static_cast<uint32_t>(heap_.allocations.size());
    heap_.allocations.push_back(
        {.address = entry.address, .bytes = entry.bytes, .from = moment, .stack = entry.stack, .thread = entry.thread});
    if (entry.address == 0) {
      heap_.estimated = true;
      return bySize_[entry.bytes].push_back(id);
    }
    const auto [known, isNew] = byAddress_.try_emplace(entry.address, id);
    if (isNew) return;
    // Its free was not recorded.
    heap_.allocations[std::exchange(known->second, id)].until = moment;
    ++contradictions;
  }

  void release(const HeapDraft::Entry& entry, Moment moment) {
    if (entry.address == 0) {
      std::vector<uint32_t>& alike = bySize_[-entry.bytes];
      if (alike.empty()) return;
      heap_.allocations[alike.back()].until = moment;
      alike.pop_back();
    } else if (const auto own = byAddress_.extract(entry.address)) {
      heap_.allocations[own.mapped()].until = moment;
    } else if (listsEarlier_) {
      heap_.allocations.push_back({.address = entry.address, .bytes = -entry.bytes, .until = moment});
    }
  }

  Heap& heap_;
  bool listsEarlier_;
  absl::flat_hash_map<uint64_t, uint32_t> byAddress_;
  absl::flat_hash_map<int64_t, std::vector<uint32_t>> bySize_;
};

int64_t held(int64_t sum) { return std::clamp(sum, -(HeapDraft::kMostBytes << 8), HeapDraft::kMostBytes << 8); }

}  // namespace

Heap replayed(HeapDraft draft, const std::vector<Allocation>* survivors, int64_t* contradictions) {
  using Entry = HeapDraft::Entry;
  Heap heap = std::move(draft.heap);
  std::vector<Entry>& entries = draft.entries;
  requireAtMost(entries.size(), kForever - 2, "entries of one allocator");
  if (!std::ranges::is_sorted(entries, {}, &Entry::time)) std::ranges::stable_sort(entries, {}, &Entry::time);

  Replayer replayer(heap, survivors != nullptr);
  heap.allocations.reserve(
      static_cast<size_t>(std::ranges::count_if(entries, [](const Entry& one) { return one.bytes > 0; })) +
      (survivors != nullptr ? 2 * survivors->size() : 0));
  for (Moment moment = 1; moment <= entries.size(); ++moment) {
    stopIfCancelled(moment);
    replayer.add(entries[moment - 1], moment);
  }
  if (survivors != nullptr) replayer.settleWith(*survivors);
  if (contradictions != nullptr) *contradictions += replayer.contradictions;

  int64_t start =
      !entries.empty() && entries[0].total >= 0 ? std::max<int64_t>(entries[0].total - entries[0].bytes, 0) : 0;
  for (const Allocation& allocation : heap.allocations)
    start = held(start + (allocation.from == 0 ? allocation.bytes : 0));
  heap.live.reserve(entries.size() + 1);
  heap.live.push_back(start);
  for (const Entry& entry : entries)
    heap.live.push_back(entry.total >= 0 ? entry.total : held(heap.live.back() + entry.bytes));

  if (const auto first = std::ranges::find_if(entries, [](const Entry& one) { return one.reserved >= 0; });
      first != entries.end()) {
    heap.reserved = {first->reserved};
    for (const Entry& entry : entries)
      heap.reserved.push_back(entry.reserved >= 0 ? entry.reserved : heap.reserved.back());
  }
  if (!draft.timed) return heap;
  heap.times.resize(entries.size());
  std::ranges::transform(entries, heap.times.begin(), &Entry::time);
  for (const auto& [time, bytes] : draft.failures) heap.failures.push_back({heap.momentAt(time), bytes});
  std::ranges::stable_sort(heap.failures, {}, &OutOfMemory::moment);
  return heap;
}

}  // namespace opscope
