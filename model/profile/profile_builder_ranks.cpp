#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <set>
#include <string>
#include <type_traits>
#include <utility>

#include "model/profile/profile_builder.h"
#include "model/text/names.h"

namespace opscope {
namespace {

template <typename T>
Column<T> copyOf(const Column<T>& column) {
  Column<T> copy(column.size());
  std::ranges::copy(column, copy.begin());
  return copy;
}

// Copies tracks into another builder with only the ops, shapes and calls that they use, so that all parts together are
// no larger than the whole.
class TrackCopier {
 public:
  TrackCopier(const Profile& from, ProfileBuilder& to) : from_(from), to_(to) {}

  // Returns the number of the copy.
  TrackId copy(const TrackDraft& track, GroupId group) {
    TrackDraft& copy = to_.addTrack(group, track.track.name);
    copy.track.device = to_.group(group).group.device;
    copy.track.arguments = track.track.arguments;
    copy.track.stream = track.track.stream;
    copy.sortIndex = track.sortIndex;
    copy.slices = copyOf(track.slices);
    copy.locators = copyOf(track.locators);
    copy.links = copyOf(track.links);
    copy.flowPoints = copyOf(track.flowPoints);
    for (SliceDraft& slice : copy.slices) {
      slice.op = opOf(slice.op);
      if (slice.shape != 0) slice.shape = to_.addShape(from_.shapes[slice.shape]);
    }
    copy.appendTables(track, [&]<typename Row>(Row& row) {
      if constexpr (std::is_same_v<Row, CollectiveSlice>)
        row.call = to_.addCollectiveCall(from_.collectiveCalls[row.call]);
      if constexpr (std::is_same_v<Row, Reading>) row.measure = to_.addMeasure(from_.measures[row.measure]);
    });
    return copy.number;
  }

 private:
  OpId opOf(OpId id) {
    const auto [entry, isNew] = ops_.try_emplace(id);
    if (!isNew) return entry->second;
    Op op = from_.ops[id];
    op.sameAs.reset();
    return entry->second = to_.addOp(std::move(op), std::to_string(from_.identityOf(id)));
  }

  const Profile& from_;
  ProfileBuilder& to_;
  absl::flat_hash_map<OpId, OpId> ops_;
};

}  // namespace

std::vector<int64_t> ProfileBuilder::ranks() const {
  std::set<int64_t> ranks;
  for (const TrackDraft& track : tracks_) {
    if (track.slices.empty()) continue;
    if (const auto rank = groups_[track.track.group].group.rank) ranks.insert(*rank);
  }
  return {ranks.begin(), ranks.end()};
}

ProfileBuilder ProfileBuilder::partOfRank(int64_t rank) const {
  ProfileBuilder part;
  part.clock() = profile_.clock;
  part.sectionChoices_ = sectionChoices_;
  part.profile_.warnings = profile_.warnings;
  part.profile_.facts = profile_.facts;
  part.setRank(rank);
  part.setLabel(nameOfRank(rank));
  absl::flat_hash_map<GroupId, GroupId> groups;
  for (GroupId id = 0; id < groups_.size(); ++id) {
    if (groups_[id].group.rank != rank) continue;
    groups[id] = static_cast<GroupId>(part.groups_.size());
    TrackGroup& group = part.groups_.emplace_back(groups_[id]).group;
    group.rank.reset();
    if (group.device) group.device = part.addDevice(profile_.devices[*group.device]);
  }
  TrackCopier copier(profile_, part);
  std::vector<TrackId> numbers(tracks_.size(), kNoTrack);
  for (const TrackDraft& track : tracks_) {
    const auto group = groups.find(track.track.group);
    if (group != groups.end() && !track.slices.empty()) numbers[track.number] = copier.copy(track, group->second);
  }
  for (const HeapDraft& heap : heaps_) {
    if (heap.rank != rank) continue;
    HeapDraft& copy = part.heaps_.emplace_back(heap);
    copy.rank.reset();
    for (HeapDraft::Entry& entry : copy.entries)
      entry.thread = entry.thread == kNoTrack ? kNoTrack : numbers[entry.thread];
  }
  for (const Series& series : series_) {
    if (const auto group = groups.find(series.group); group != groups.end())
      part.series_.emplace_back(series).group = group->second;
  }
  return part;
}

}  // namespace opscope
