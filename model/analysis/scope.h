#pragma once

#include <optional>
#include <vector>

#include "model/analysis/query.h"
#include "model/profile/profile.h"

namespace opscope {

// The part of a profile that an analysis covers.
struct Scope {
  std::optional<TimeRange> range;
  std::vector<TrackId> tracks;  // In order; empty means all.
  Query filter;

  TimeRange rangeIn(const Profile& profile) const { return range.value_or(profile.range()); }
};

// A Scope worked out for one profile, so that testing a slice takes two comparisons and a look-up.
class ScopedSlices {
 public:
  ScopedSlices(const Profile& profile, const Scope& scope);

  // Slices on the scope's tracks and in its range, in order of their ids; still to be tested with passes().
  const std::vector<SliceRange>& runs() const { return runs_; }

  bool passes(SliceId slice) const {
    const Ticks length = columns_.length[slice];
    return passesOp(columns_.op[slice]) && length >= shortest_ && length <= longest_;
  }
  bool passesOp(OpId op) const { return opPasses_[op] != 0; }
  void excludeOp(OpId op) { opPasses_[op] = 0; }

  // Aggregates have no time, track or single length, so a scope that asks for one of those has none.
  bool includesAggregates() const { return includesAggregates_; }

  template <typename Visit>
  void forEach(Visit visit) const {
    for (const SliceRange run : runs_) {
      for (SliceId slice = run.begin; slice < run.end; ++slice) {
        if (passes(slice)) visit(slice);
      }
    }
  }

 private:
  const SliceColumns& columns_;
  std::vector<SliceRange> runs_;
  std::vector<uint8_t> opPasses_;
  Ticks shortest_ = 0;
  Ticks longest_ = std::numeric_limits<Ticks>::max();
  bool includesAggregates_;
};

// The scope's tracks, in order.
std::vector<TrackId> tracksIn(const Profile& profile, const Scope& scope);

}  // namespace opscope
