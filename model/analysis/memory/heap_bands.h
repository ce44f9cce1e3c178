#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <memory>
#include <vector>

#include "model/analysis/memory/heap_state.h"

namespace opscope {

// A heap's bytes over time, by its few largest owners. A picture of it costs what its pixels cost.
class HeapBands {
 public:
  // From the bottom: what is untracked, the owners, and all others.
  static constexpr size_t kUntracked = 0;
  static constexpr size_t kOthers = 8;
  using Bytes = std::array<int64_t, kOthers + 1>;

  // A heap without times is spread evenly over `duration`.
  HeapBands(std::shared_ptr<const Heap> heap, OwnerBy by, Ticks duration);

  const Heap& heap() const { return *heap_; }
  OwnerBy by() const { return by_; }
  // Empty for a band that never holds anything.
  const std::string& titleOf(size_t band) const { return titles_[band]; }
  size_t bandOf(AllocationId allocation) const { return bands_[allocation]; }
  // The most that is ever live or reserved.
  int64_t mostBytes() const { return mostBytes_; }

  Moment momentAt(Ticks time) const;
  Ticks timeOf(Moment moment) const;
  // The first with the most bytes among those that last into the range.
  Moment highestIn(TimeRange range) const;
  Bytes bytesAt(Moment moment) const;

 private:
  static constexpr Moment kStride = 32;
  static constexpr uint8_t kIrregular = UINT8_MAX;

  void chooseOwners();
  void sumUp();

  // What is allocated and freed on the way to one moment.
  struct Change {
    AllocationId born = UINT32_MAX;
    AllocationId freed = UINT32_MAX;
  };

  void noteChange(Moment moment, Change change);
  void addChanges(Moment moment, Bytes& bytes) const;

  // With its bytes, as looking those up would miss the cache.
  struct Height {
    int64_t bytes = 0;
    Moment moment = 0;
  };

  Height heightAt(size_t level, size_t index) const {
    return level == 0 ? Height{heap_->live[index], static_cast<Moment>(index)} : highest_[level - 1][index];
  }

  std::shared_ptr<const Heap> heap_;
  OwnerBy by_;
  Ticks duration_;
  int64_t mostBytes_ = 0;
  std::array<std::string, kOthers + 1> titles_;

  std::vector<uint8_t> bands_;  // By allocation.
  // By moment, the band that gains or loses as much as the heap does. Drawing then looks up no allocation.
  std::vector<uint8_t> changed_;
  absl::flat_hash_map<Moment, Change> irregular_;  // Where that says kIrregular.
  std::vector<Ticks> times_;                       // Of every kStride-th entry, so that a search stays in the cache.
  std::vector<Bytes> sums_;                        // At every kStride-th moment.
  std::vector<std::vector<Height>> highest_;       // Level upon level, each of kStride of the one below.
};

}  // namespace opscope
