#include "model/analysis/memory/heap_bands.h"

#include <algorithm>
#include <numeric>

#include "model/base/cancellation.h"
#include "model/base/saturating.h"

namespace opscope {

HeapBands::HeapBands(std::shared_ptr<const Heap> heap, OwnerBy by, Ticks duration)
    : heap_(std::move(heap)), by_(by), duration_(std::max<Ticks>(duration, 1)) {
  const std::vector<int64_t>& live = heap_->live;
  mostBytes_ = std::max(live[heap_->peak()], heap_->reserved.empty() ? 0 : std::ranges::max(heap_->reserved));
  chooseOwners();
  sumUp();
  for (size_t count = live.size(); count > kStride; count = highest_.back().size()) {
    std::vector<Height> level((count + kStride - 1) / kStride);
    for (size_t index = 0; index < count; ++index) {
      const Height own = heightAt(highest_.size(), index);
      if (Height& best = level[index / kStride]; index % kStride == 0 || own.bytes > best.bytes) best = own;
    }
    highest_.push_back(std::move(level));
  }
}

// Those that hold most at the peak, and then those that allocate most.
void HeapBands::chooseOwners() {
  const Heap& heap = *heap_;
  const Moment peak = heap.peak();
  std::vector<std::pair<double, double>> claims(by_ == OwnerBy::Stack ? heap.stacks->nodes.size()
                                                                      : heap.stacks->names.size());
  for (const Allocation& allocation : heap.allocations) {
    auto& [atPeak, inAll] = claims[ownerKeyOf(heap, allocation, by_)];
    atPeak += allocation.isAliveAt(peak) ? static_cast<double>(allocation.bytes) : 0;
    inAll += static_cast<double>(allocation.bytes);
  }
  std::vector<uint32_t> keys(claims.size());
  std::iota(keys.begin(), keys.end(), 0);
  std::erase_if(keys, [&](uint32_t key) { return claims[key].second == 0; });
  std::ranges::stable_sort(keys, std::greater(), [&](uint32_t key) { return claims[key]; });
  std::vector<uint8_t> bandsByKey(claims.size(), kOthers);
  for (uint8_t band = 1; band < kOthers && band <= keys.size(); ++band) {
    bandsByKey[keys[band - 1]] = band;
    titles_[band] = ownerTitleOf(heap.owners, ownerNameOf(heap, keys[band - 1], by_), by_);
  }
  if (keys.size() >= kOthers) titles_[kOthers] = "(all others)";
  bands_.resize(heap.allocations.size());
  std::ranges::transform(heap.allocations, bands_.begin(),
                         [&](const Allocation& one) { return bandsByKey[ownerKeyOf(heap, one, by_)]; });
}

void HeapBands::sumUp() {
  const Heap& heap = *heap_;
  Bytes bytes{};
  std::vector<Change> changes(heap.live.size());
  changed_.resize(heap.live.size(), kUntracked);
  for (AllocationId id = 0; id < heap.allocations.size(); ++id) {
    const Allocation& allocation = heap.allocations[id];
    if (allocation.from == 0) bytes[bands_[id]] = saturatingSum(bytes[bands_[id]], allocation.bytes);
    if (allocation.from > 0) changes[allocation.from].born = id;
    if (allocation.until != kForever) changes[allocation.until].freed = id;
  }
  for (Moment moment = 0; moment <= heap.last(); ++moment) {
    stopIfCancelled(moment);
    noteChange(moment, changes[moment]);
    addChanges(moment, bytes);
    if (moment % kStride != 0) continue;
    sums_.push_back(bytes);
    if (moment < heap.times.size()) times_.push_back(heap.times[moment]);
    if (titles_[kUntracked].empty() && bytesAt(moment)[kUntracked] > 0)
      titles_[kUntracked] = untrackedTitleOf(heap.owners);
  }
}

void HeapBands::noteChange(Moment moment, Change change) {
  const AllocationId id = std::min(change.born, change.freed);
  if (id == UINT32_MAX) return;
  const int64_t bytes = heap_->allocations[id].bytes;
  int64_t growth = 0;
  const bool isRegular = moment > 0 && std::max(change.born, change.freed) == UINT32_MAX &&
                         !__builtin_sub_overflow(heap_->live[moment], heap_->live[moment - 1], &growth) &&
                         growth == (id == change.born ? bytes : -bytes);
  changed_[moment] = isRegular ? bands_[id] : kIrregular;
  if (!isRegular) irregular_[moment] = change;
}

void HeapBands::addChanges(Moment moment, Bytes& bytes) const {
  const uint8_t band = changed_[moment];
  if (band == kUntracked) return;
  if (band != kIrregular) {
    bytes[band] = std::max<int64_t>(saturatingSum(bytes[band], heap_->live[moment] - heap_->live[moment - 1]), 0);
    return;
  }
  const auto [born, freed] = irregular_.at(moment);
  if (born != UINT32_MAX) bytes[bands_[born]] = saturatingSum(bytes[bands_[born]], heap_->allocations[born].bytes);
  if (freed != UINT32_MAX)
    bytes[bands_[freed]] = std::max<int64_t>(bytes[bands_[freed]] - heap_->allocations[freed].bytes, 0);
}

HeapBands::Bytes HeapBands::bytesAt(Moment moment) const {
  Bytes bytes = sums_[moment / kStride];
  for (Moment next = (moment / kStride * kStride) + 1; next <= moment; ++next) addChanges(next, bytes);
  bytes[kUntracked] = std::max<int64_t>(heap_->live[moment], 0);
  for (size_t band = 1; band < bytes.size(); ++band)
    bytes[kUntracked] = std::max<int64_t>(bytes[kUntracked] - bytes[band], 0);
  return bytes;
}

Moment HeapBands::momentAt(Ticks time) const {
  if (const std::vector<Ticks>& times = heap_->times; !times.empty()) {
    const auto end = static_cast<size_t>(std::ranges::upper_bound(times_, time) - times_.begin()) * kStride;
    const size_t begin = std::max<size_t>(end, kStride) - kStride;
    const auto near = std::span(times).subspan(begin, std::min(end, times.size()) - begin);
    return static_cast<Moment>(begin + std::ranges::count_if(near, [&](Ticks one) { return one <= time; }));
  }
  const double share = static_cast<double>(time) / static_cast<double>(duration_);
  return static_cast<Moment>(std::clamp<double>(share * static_cast<double>(heap_->live.size()), 0, heap_->last()));
}

Ticks HeapBands::timeOf(Moment moment) const {
  if (!heap_->times.empty()) return heap_->timeOf(moment);
  return static_cast<Ticks>((moment + 0.5) / static_cast<double>(heap_->live.size()) * static_cast<double>(duration_));
}

Moment HeapBands::highestIn(TimeRange range) const {
  size_t begin = momentAt(range.begin - 1);
  Height best = heightAt(0, begin);
  size_t end = std::max<size_t>(momentAt(range.end), begin) + 1;
  for (size_t level = 0; begin < end; ++level, begin /= kStride, end /= kStride) {
    const auto consider = [&](size_t index) {
      const Height own = heightAt(level, index);
      if (own.bytes > best.bytes || (own.bytes == best.bytes && own.moment < best.moment)) best = own;
    };
    while (begin < end && (begin % kStride != 0 || level == highest_.size())) consider(begin++);
    while (begin < end && end % kStride != 0) consider(--end);
  }
  return best.moment;
}

}  // namespace opscope
