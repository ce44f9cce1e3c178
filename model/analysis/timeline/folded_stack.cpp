#include "model/analysis/timeline/folded_stack.h"

#include <algorithm>

#include "model/derive/steps/start_order.h"

namespace opscope {

bool hasLibraryFrames(const Profile& profile, TrackId track) {
  const SliceRange slices = profile.tracks[track].slices;
  return std::any_of(profile.slices.op.begin() + slices.begin, profile.slices.op.begin() + slices.end,
                     [&](OpId op) { return profile.ops[op].isLibraryFrame(); });
}

FoldedStack::FoldedStack(const Profile& profile, TrackId track)
    : first(profile.tracks[track].slices.begin), rowsBySlice(profile.tracks[track].slices.size()) {
  const SliceColumns& slices = profile.slices;
  std::vector<uint32_t> rises(rowsBySlice.size());  // By how many rows each one's children move up.
  std::vector<std::vector<SliceId>> members(profile.tracks[track].rows.size());
  forEachInStartOrder(slices, profile.tracks[track].rows, [&](SliceId slice) {
    const SliceId parent = slices.parent[slice];
    uint32_t& rise = rises[slice - first] = parent == kNoSlice ? 0 : rises[parent - first];
    if (parent != kNoSlice && profile.opOf(slice).isLibraryFrame() && profile.opOf(parent).isLibraryFrame()) {
      ++rise;
      rowsBySlice[slice - first] = rowsBySlice[parent - first] | kFoldedAway;
      return;
    }
    const size_t own = profile.rowOf(slice);
    size_t row = own - std::min<size_t>(rise, own);
    while (row < members.size() && !members[row].empty() && slices.end(members[row].back()) > slices.start[slice])
      ++row;
    members.resize(std::max(members.size(), row + 1));
    members[row].push_back(slice);
    rowsBySlice[slice - first] = static_cast<uint32_t>(row);
  });
  while (!members.empty() && members.back().empty()) members.pop_back();

  drawn.duration = profile.duration;
  for (const std::vector<SliceId>& row : members) {
    rows.push_back({static_cast<SliceId>(ids.size()), static_cast<SliceId>(ids.size() + row.size())});
    for (const SliceId slice : row) {
      ids.push_back(slice);
      drawn.slices.start.append(slices.start[slice]);
      drawn.slices.length.append(slices.length[slice]);
      drawn.slices.op.append(slices.op[slice]);
    }
  }
  for (const SliceRange row : rows) levels.emplace_back(drawn.slices, row);
}

}  // namespace opscope
