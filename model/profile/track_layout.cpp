#include "model/profile/track_layout.h"

#include <algorithm>
#include <array>
#include <limits>

#include "model/base/cancellation.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "model/base/platform/pages.h"
#include "model/base/sorting.h"

namespace opscope {
namespace {

template <typename T>
std::span<const std::byte> bytesOf(const Column<T>& column, size_t begin, size_t end) {
  return std::as_bytes(std::span(column).subspan(begin, end - begin));
}

// Indices of the slices that are kept, in nesting order.
Column<uint32_t> nestingOrder(const Column<SliceDraft>& slices) {
  const auto precedes = [&](uint32_t one, uint32_t other) {
    const SliceDraft& left = slices[one];
    const SliceDraft& right = slices[other];
    return left.start != right.start ? left.start < right.start : left.length > right.length;
  };
  Column<uint32_t> order(slices.size());
  claimPages(bytesOf(order, 0, order.size()));
  size_t kept = 0;
  for (uint32_t index = 0; index < slices.size(); ++index) {
    stopIfCancelled(index);
    if (slices[index].length != SliceDraft::kDropped) order[kept++] = index;
  }
  order.resize(kept);
  sortRuns(order, precedes);
  return order;
}

// Finds the first row that is free at a given time.
class RowFinder {
 public:
  uint32_t place(uint32_t firstAllowed, Ticks start, Ticks end) {
    size_t row = firstAllowed;
    while (row < ends_.size() && ends_[row] > start) {
      ++row;
      while (row % kBlock == 0 && blockIsBusy(row / kBlock, start)) row += kBlock;
    }
    if (row == ends_.size()) {
      ends_.push_back(end);
      sizes_.push_back(0);
    }
    ends_[row] = end;
    ++sizes_[row];
    return static_cast<uint32_t>(row);
  }

  const std::vector<uint32_t>& rowSizes() const { return sizes_; }

 private:
  static constexpr size_t kBlock = 64;

  // Lets thousands of concurrent spans be passed a block at a time. Ends only grow, so a stale minimum is still a
  // bound.
  bool blockIsBusy(size_t block, Ticks time) {
    if ((block + 1) * kBlock > ends_.size()) return false;
    if (block >= earliestEnds_.size()) earliestEnds_.resize(block + 1, std::numeric_limits<Ticks>::min());
    if (earliestEnds_[block] <= time)
      earliestEnds_[block] = std::ranges::min(std::span(ends_).subspan(block * kBlock, kBlock));
    return earliestEnds_[block] > time;
  }

  std::vector<Ticks> ends_;
  std::vector<uint32_t> sizes_;
  std::vector<Ticks> earliestEnds_;
};

// The slices that may still contain a later one, outermost first, so their ends never increase.
template <typename Open>
class OpenSlices {
 public:
  Open* parentOf(Ticks end, bool leaf) {
    if (leaf) {
      // A leaf does not take the place of the slices that it outlasts, so they stay open.
      const auto past = std::ranges::partition_point(open_, [&](const Open& one) { return one.end >= end; });
      return past == open_.begin() ? nullptr : &*(past - 1);
    }
    while (!open_.empty() && open_.back().end < end) open_.pop_back();
    return open_.empty() ? nullptr : &open_.back();
  }
  void push(const Open& slice) { open_.push_back(slice); }
  size_t depth() const { return open_.size(); }

 private:
  std::vector<Open> open_;
};

class TrackLayout {
 public:
  TrackLayout(TrackDraft& draft, std::span<const OpLayout> ops, Ticks origin, SliceColumns& columns)
      : draft_(draft),
        ops_(ops),
        origin_(origin),
        columns_(columns),
        order_(nestingOrder(draft.slices)),
        places_(draft.slices.size()) {}

  LaidOutTrack run() {
    assignRows();
    assignIds();
    writeSlices();
    resolveLinks();
    resolveRecordsAndNest();
    bindFlowPoints();
    return std::move(result_);
  }

 private:
  static constexpr uint32_t kLeafRow = uint32_t{1} << 31;

  // A range is opened by a Python call that returns at once, so it outlasts the frames in which it begins. Below those
  // it would leave their rows blank for all its length, so it takes its row before the outermost of them.
  std::vector<uint32_t> placingOrder() const {
    const auto layoutAt = [&](size_t place) { return ops_[draft_.slices[order_[place]].op]; };
    if (std::ranges::none_of(draft_.slices, [&](const SliceDraft& slice) { return ops_[slice.op].frame; })) return {};
    std::vector<uint32_t> order(order_.begin(), order_.end());
    std::vector<std::pair<Ticks, size_t>> open;  // Each one's end, and its place in the order.
    size_t settled = 0;                          // No range is moved past another, so each slice moves only once.
    for (size_t place = 0; place < order_.size(); ++place) {
      const SliceDraft& slice = draft_.slices[order_[place]];
      if (layoutAt(place).leaf) continue;
      size_t earliest = place;
      for (; !open.empty() && open.back().first < slice.start + slice.length; open.pop_back()) {
        const auto [end, at] = open.back();
        if (end > slice.start && layoutAt(at).frame) earliest = std::max(at, settled);
      }
      open.emplace_back(slice.start + slice.length, place);
      if (!layoutAt(place).range) continue;
      std::rotate(order.data() + earliest, order.data() + place, order.data() + place + 1);
      settled = place + 1;
    }
    return order;
  }

  // Leaves get rows of their own below the rest, so that a stream's kernels stay on one line.
  void assignRows() {
    struct Open {
      Ticks end;
      uint32_t row;
    };
    claimPages(bytesOf(places_, 0, places_.size()));
    if (order_.size() < places_.size()) std::ranges::fill(places_, kNoSlice);
    OpenSlices<Open> open;
    RowFinder nested;
    RowFinder leaves;
    const std::vector<uint32_t> changed = placingOrder();
    for (const uint32_t index : changed.empty() ? std::span<const uint32_t>(order_.begin(), order_.end()) : changed) {
      const SliceDraft& slice = draft_.slices[index];
      stopIfCancelled(index);
      const Ticks end = slice.start + slice.length;
      if (ops_[slice.op].leaf) {
        places_[index] = kLeafRow | leaves.place(0, slice.start, end);
        continue;
      }
      const Open* parent = open.parentOf(end, false);
      // Instants at one moment contain each other, and would make a tower.
      const bool beside = parent != nullptr && slice.length == 0 && parent->end == slice.start;
      places_[index] = nested.place(parent == nullptr ? 0 : parent->row + (beside ? 0 : 1), slice.start, end);
      if (!beside) open.push({end, places_[index]});
      requireAtMost(open.depth(), limits::kNesting, "levels of nesting");
    }

    firstLeafRow_ = static_cast<uint32_t>(nested.rowSizes().size());
    SliceId next = draft_.track.slices.begin;
    for (const RowFinder* finder : {&nested, &leaves}) {
      for (const uint32_t size : finder->rowSizes()) {
        draft_.track.rows.push_back({next, next + size});
        next += size;
      }
    }
  }

  void assignIds() {
    std::vector<SliceRange> room = draft_.track.rows;
    for (uint32_t& index : order_) {
      uint32_t& place = places_[index];
      index = place = room[(place & ~kLeafRow) + (place >= kLeafRow ? firstLeafRow_ : 0)].begin++;
    }
  }

  // The draft goes as the columns come, so that the track is never in memory twice.
  void writeSlices() {
    constexpr size_t kStretch = size_t{1} << 16;
    for (size_t first = 0; first < places_.size(); first += kStretch) {
      stopIfCancelled();
      const size_t past = std::min(first + kStretch, places_.size());
      for (size_t index = first; index < past; ++index) {
        if (places_[index] != kNoSlice) writeSlice(index, places_[index]);
      }
      giveUpPages(bytesOf(draft_.slices, first, past));
    }
    draft_.slices = {};
    draft_.locators = {};
  }

  void writeSlice(size_t index, SliceId id) {
    const SliceDraft& slice = draft_.slices[index];
    columns_.start[id] = slice.start - origin_;
    columns_.length[id] = slice.length;
    columns_.op[id] = slice.op;
    if (!columns_.shape.empty()) columns_.shape[id] = slice.shape;
    if (!columns_.locator.empty())
      columns_.locator[id] = index < draft_.locators.size() ? draft_.locators[index] : kNoLocator;
  }

  void nestSlices() {
    struct Open {
      Ticks end;
      Ticks childrenEnd;
      SliceId id;
    };
    const SliceRange own = draft_.track.slices;
    claimPages(bytesOf(columns_.self, own.begin, own.end));
    claimPages(bytesOf(columns_.parent, own.begin, own.end));
    std::array<OpenSlices<Open>, Op::kFamilies> families;
    for (const SliceId id : order_) {
      stopIfCancelled(id);
      const OpLayout op = ops_[columns_.op[id]];
      const auto [start, end] = columns_.range(id);
      Open* parent = families[op.family].parentOf(end, op.leaf);
      if (parent != nullptr && end > parent->childrenEnd) {
        columns_.self[parent->id] -= end - std::max(start, parent->childrenEnd);
        parent->childrenEnd = end;
      }
      columns_.self[id] = end - start;
      columns_.parent[id] = parent == nullptr ? kNoSlice : parent->id;
      if (!op.leaf) families[op.family].push({end, start, id});
      if (op.step) result_.steps.push_back(id);
      draft_.track.sections.insert(op.section);
    }
  }

  void resolveRecordsAndNest() {
    // A trace of the CPU is mostly one such track, which would leave the other cores idle.
    constexpr size_t kWorthAThread = 100'000;
    const auto resolve = [&] {
      resolveRecords();
      places_ = {};
    };
    if (draft_.estimates.size() + draft_.autogradNumbers.size() > kWorthAThread)
      return inParallel({resolve, [&] { nestSlices(); }});
    resolve();
    nestSlices();
  }

  void resolveRecords() {
    result_.tables.appendTables(draft_, [&](auto& row) { row.slice = places_[row.slice]; });
    static_cast<SideTables&>(draft_) = {};
    draft_.track.takesBlocks = draft_.track.takesBlocks || !result_.tables.tiles.empty();
  }

  void resolveLinks() {
    for (const Link& link : draft_.links) {
      if (places_[link.slice] != kNoSlice) addLink({link.key, places_[link.slice], link.role});
    }
    draft_.links = {};
  }

  void addLink(const Link& link) {
    (Link::isOfFlow(link.role) ? draft_.track.flowLinks : draft_.track.launchLinks).append(link);
  }

  void bindFlowPoints() {
    for (const FlowPoint& point : draft_.flowPoints) {
      const SliceId slice = point.bindsToNext ? firstSliceFrom(point.time) : sliceAround(point.time);
      if (slice != kNoSlice) addLink({point.key, slice, point.role});
    }
  }

  SliceId firstSliceFrom(Ticks time) const {
    const SliceId* next =
        std::ranges::partition_point(order_, [&](SliceId id) { return columns_.start[id] + origin_ < time; });
    return next == order_.end() ? kNoSlice : *next;
  }

  SliceId sliceAround(Ticks time) const {
    const SliceId* past =
        std::ranges::partition_point(order_, [&](SliceId id) { return columns_.start[id] + origin_ <= time; });
    SliceId slice = past == order_.begin() ? kNoSlice : *(past - 1);
    while (slice != kNoSlice && columns_.end(slice) + origin_ < time) slice = columns_.parent[slice];
    return slice;
  }

  TrackDraft& draft_;
  std::span<const OpLayout> ops_;
  Ticks origin_;
  SliceColumns& columns_;
  Column<uint32_t> order_;   // The nesting order: first of draft indices, then of SliceIds.
  Column<uint32_t> places_;  // By draft index: first each slice's row, then its SliceId. kNoSlice if it is dropped.
  uint32_t firstLeafRow_ = 0;
  LaidOutTrack result_;
};

}  // namespace

LaidOutTrack layOutTrack(TrackDraft& draft, std::span<const OpLayout> ops, Ticks origin, SliceColumns& columns) {
  LaidOutTrack result = TrackLayout(draft, ops, origin, columns).run();
  draft.flowPoints = {};
  return result;
}

}  // namespace opscope
