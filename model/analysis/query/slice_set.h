#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/analysis/query/hit_totals.h"
#include "model/analysis/query/scope.h"

namespace opscope {

// Slices to be lit up and stepped through: the hits of a search, or the calls of an op.
class SliceSet {
 public:
  static constexpr size_t kMapBins = 2048;

  // `slices` are in order of their ids.
  SliceSet(const Profile& profile, std::vector<SliceId> slices);

  size_t size() const { return slices_.size(); }
  // Only of the hits of a search.
  const HitTotals& totals() const { return totals_; }
  const std::vector<SliceId>& slices() const { return slices_; }
  bool contains(SliceId slice) const;
  std::span<const SliceId> within(SliceRange range) const;

  // Which of kMapBins equal parts of the profile hold the start of one.
  const std::vector<bool>& map() const { return map_; }

  // In time order, with ties by id, and round the ends. `from` need not be in the set. kNoSlice if it is empty.
  SliceId next(const Profile& profile, SliceId from, bool forward) const;
  SliceId firstFrom(const Profile& profile, Ticks time) const;
  // How many come before `slice` in that order.
  size_t rankOf(const Profile& profile, SliceId slice) const;

 private:
  friend SliceSet search(const Profile& profile, const Query& query);

  using Place = std::pair<Ticks, SliceId>;

  SliceId neighbour(const Profile& profile, Place place, bool forward) const;
  // Calls `visit(earlier, rest)` with each row's members before `place`, and from it on.
  template <typename Visit>
  void splitRows(const Profile& profile, Place place, Visit visit) const;

  std::vector<SliceId> slices_;
  std::vector<bool> map_;
  HitTotals totals_;
};

// kNoSlice if there are none.
SliceId longestOf(const Profile& profile, std::span<const SliceId> slices);

SliceSet search(const Profile& profile, const Query& query);

}  // namespace opscope
