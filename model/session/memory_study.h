#pragma once

#include <memory>

#include "model/analysis/memory/byte_tree.h"
#include "model/analysis/memory/heap_bands.h"
#include "model/session/document.h"

namespace opscope {

// The view is of the whole heap, whatever the scope; its range is only what the plot shows.
struct MemoryOptions {
  std::optional<size_t> program;  // For the compiler's plan. Absent for what was measured, if the profile has that.
  std::optional<size_t> heap;  // Into the profile's heaps or the program's plans. Absent for the one that matters most.
  OwnerBy by = OwnerBy::Site;
  std::optional<Moment> moment;            // Absent for the peak.
  std::optional<AllocationId> allocation;  // Absent for the largest that is alive.

  bool operator==(const MemoryOptions&) const = default;
};

// One heap at one moment.
struct MemoryStudy {
  std::string title;
  std::optional<size_t> program;
  size_t heap = 0;
  std::vector<std::string> heapNames;  // Of all that `heap` could be.
  std::shared_ptr<const HeapBands> bands;
  Moment peak = 0;
  HeapState state;
  std::vector<MemoryOwner> owners;
  std::vector<ByteNode> tree;
  std::vector<SegmentUse> segments;
};

bool hasMemory(const Document& document);

// `before` is an earlier study of the same document, or null. What has not changed is taken from it.
absl::StatusOr<MemoryStudy> studyMemory(const Document& document, const MemoryOptions& options,
                                        const MemoryStudy* before = nullptr);

}  // namespace opscope
