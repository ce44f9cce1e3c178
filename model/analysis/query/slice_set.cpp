#include "model/analysis/query/slice_set.h"

#include <algorithm>

namespace opscope {

SliceSet::SliceSet(const Profile& profile, std::vector<SliceId> slices) : slices_(std::move(slices)), map_(kMapBins) {
  const double binsPerTick = kMapBins / (static_cast<double>(profile.duration) + 1);
  for (const SliceId slice : slices_) {
    const auto bin = static_cast<size_t>(static_cast<double>(profile.slices.start[slice]) * binsPerTick);
    map_[std::min(bin, kMapBins - 1)] = true;
  }
}

bool SliceSet::contains(SliceId slice) const { return std::ranges::binary_search(slices_, slice); }

std::span<const SliceId> SliceSet::within(SliceRange range) const {
  return {std::ranges::lower_bound(slices_, range.begin), std::ranges::lower_bound(slices_, range.end)};
}

template <typename Visit>
void SliceSet::splitRows(const Profile& profile, Place place, Visit visit) const {
  for (const Track& track : profile.tracks) {
    for (const SliceRange row : track.rows) {
      const std::span<const SliceId> members = within(row);
      const auto split = std::ranges::partition_point(
          members, [&](SliceId slice) { return Place(profile.slices.start[slice], slice) < place; });
      visit(std::span(members.begin(), split), std::span(split, members.end()));
    }
  }
}

SliceId SliceSet::neighbour(const Profile& profile, Place place, bool forward) const {
  std::optional<Place> best;
  splitRows(profile, place, [&](std::span<const SliceId> earlier, std::span<const SliceId> rest) {
    if ((forward ? rest : earlier).empty()) return;
    const SliceId slice = forward ? rest.front() : earlier.back();
    const Place candidate(profile.slices.start[slice], slice);
    if (!best || (candidate < *best) == forward) best = candidate;
  });
  if (best || slices_.empty()) return best ? best->second : kNoSlice;
  return neighbour(profile, forward ? Place(0, 0) : Place(profile.duration, kNoSlice), forward);
}

SliceId SliceSet::next(const Profile& profile, SliceId from, bool forward) const {
  return neighbour(profile, {profile.slices.start[from], forward ? from + 1 : from}, forward);
}

SliceId SliceSet::firstFrom(const Profile& profile, Ticks time) const { return neighbour(profile, {time, 0}, true); }

size_t SliceSet::rankOf(const Profile& profile, SliceId slice) const {
  size_t rank = 0;
  splitRows(profile, {profile.slices.start[slice], slice},
            [&](std::span<const SliceId> earlier, std::span<const SliceId>) { rank += earlier.size(); });
  return rank;
}

SliceId longestOf(const Profile& profile, std::span<const SliceId> slices) {
  return slices.empty() ? kNoSlice
                        : std::ranges::max(slices, {}, [&](SliceId slice) { return profile.slices.length[slice]; });
}

SliceSet search(const Profile& profile, const Query& query) {
  std::vector<SliceId> hits;
  ScopedSlices(profile, {.filter = query}).forEach([&](SliceId slice) { hits.push_back(slice); });
  SliceSet found(profile, std::move(hits));
  found.totals_ = totalsOf(profile, found.slices_);
  return found;
}

}  // namespace opscope
