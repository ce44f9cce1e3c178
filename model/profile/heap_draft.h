#pragma once

#include <vector>

#include "model/profile/heap.h"

namespace opscope {

// An allocator's entries as an importer reads them.
struct HeapDraft {
  static constexpr int64_t kUnknown = -1;
  // Importers hold sizes to this, so that sums of them fit.
  static constexpr int64_t kMostBytes = int64_t{1} << 50;

  struct Entry {
    Ticks time = 0;
    uint64_t address = 0;
    int64_t bytes = 0;         // Negative for a free, and 0 for an entry that is neither.
    int64_t total = kUnknown;  // The allocator's own, after it.
    int64_t reserved = kUnknown;
    StackId stack = 0;
    TrackId thread = kNoTrack;  // TrackDraft::number.
  };

  Heap heap;  // With all that does not follow from the entries.
  std::vector<Entry> entries;
  std::vector<std::pair<Ticks, int64_t>> failures;  // Where they are no entries: when, and the bytes asked for.
  std::optional<int64_t> rank;
  bool timed = true;
};

// Pairs frees with allocations, in time order and on ties in that of the entries. Where `survivors` are all that was
// alive at the end, what is older than the recording is listed too. `contradictions` counts what does not fit them.
Heap replayed(HeapDraft draft, const std::vector<Allocation>* survivors = nullptr, int64_t* contradictions = nullptr);

}  // namespace opscope
