#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <vector>

#include "model/analysis/query/query.h"
#include "model/base/cancellation.h"
#include "model/profile/profile.h"

namespace opscope {

// The part of a profile that an analysis covers.
struct Scope {
  std::optional<TimeRange> range;
  std::vector<TrackId> tracks;  // In order; empty means all.
  Query filter;
  // For a step: device work counts whole if it was launched in the range, whenever it ran.
  bool byLaunch = false;

  Scope unfiltered() const { return {range, tracks, {}, byLaunch}; }
  TimeRange rangeIn(const Profile& profile) const { return range.value_or(profile.range()); }
};

// A Scope worked out for one profile, so that testing a slice takes two comparisons and a look-up.
class ScopedSlices {
 public:
  ScopedSlices(const Profile& profile, const Scope& scope);
  // Only these, which are in order of their ids.
  ScopedSlices(const Profile& profile, std::span<const SliceId> slices);

  // Slices on the scope's tracks and in its range, in order of their ids; still to be tested with passes().
  const std::vector<SliceRange>& runs() const { return runs_; }

  bool passes(SliceId slice) const {
    const Ticks length = columns_.length[slice];
    return passesOp(columns_.op[slice]) && length >= shortest_ && length <= longest_ &&
           (arguments_.empty() || passesArguments(slice));
  }
  bool contains(SliceId slice) const;
  TimeRange range() const { return range_; }
  bool passesOp(OpId op) const { return opPasses_[op] != 0; }
  void excludeOp(OpId op) { opPasses_[op] = 0; }

  // The part of a slice of the runs that counts.
  TimeRange partOf(SliceId slice) const {
    const bool whole =
        !clips_ || (byLaunch_ && profile_.tracks[profile_.trackOf(slice)].sections.contains(Section::DeviceOps));
    return whole ? columns_.range(slice) : columns_.range(slice).clippedTo(range_);
  }
  Ticks selfOf(SliceId slice) const {
    const auto clipped =
        clippedSelf_.empty() || partOf(slice) == columns_.range(slice) ? clippedSelf_.end() : clippedSelf_.find(slice);
    return clipped == clippedSelf_.end() ? columns_.self[slice] : clipped->second;
  }

  // Aggregates have no time, track or single length, so a scope that asks for one of those has none.
  bool includesAggregates() const { return includesAggregates_; }

  template <typename Visit>
  void forEach(Visit visit) const {
    forEach(runs_, visit);
  }
  template <typename Visit>
  void forEach(std::span<const SliceRange> runs, Visit visit) const {
    for (const SliceRange run : runs) {
      for (SliceId slice = run.begin; slice < run.end; ++slice) {
        stopIfCancelled(slice);
        if (passes(slice)) visit(slice);
      }
    }
  }

  // The runs in order, in parts of about equal size for threads to share.
  std::vector<std::vector<SliceRange>> parts() const;
  // False for all but a few slices, whose partOf() and selfOf() differ from their own.
  bool mayClip(SliceId slice) const {
    return clips_ && (columns_.start[slice] < range_.begin || columns_.end(slice) > range_.end);
  }

  // The same for records about single slices, which are in the order of those.
  template <typename Record, typename Visit>
  void forEachOf(const SideTable<Record>& records, Visit visit) const {
    for (const SliceRange run : runs_) {
      auto record = std::ranges::lower_bound(records, run.begin, {}, &Record::slice);
      for (; record != records.end() && record->slice < run.end; ++record) {
        if (passes(record->slice)) visit(*record);
      }
    }
  }

 private:
  bool passesArguments(SliceId slice) const;
  void addLaunchedRuns(SliceRange row);
  void clipSelfTimes();

  const Profile& profile_;
  const SliceColumns& columns_;
  TimeRange range_;
  bool clips_;
  bool byLaunch_;
  absl::flat_hash_map<SliceId, Ticks> clippedSelf_;  // Of the slices that cross an end of the range.
  std::vector<SliceRange> runs_;
  std::vector<uint8_t> opPasses_;
  Ticks shortest_ = 0;
  Ticks longest_ = std::numeric_limits<Ticks>::max();
  std::vector<std::pair<ArgumentTerm, std::shared_ptr<const ArgumentColumn>>> arguments_;
  bool includesAggregates_;
};

// Fails if the query compares what the profile does not have, as its answer would be empty for that reason alone.
absl::Status checkQuery(const Profile& profile, const Query& query);

// When the host asked for a slice of a device: the start of its launch, or its own if that was not recorded.
// It is negative for work that was launched before the capture.
Ticks launchTimeOf(const Profile& profile, SliceId slice);

// The scope's tracks, in order.
std::vector<TrackId> tracksIn(const Profile& profile, const Scope& scope);

}  // namespace opscope
