#include <algorithm>

#include "model/base/limits.h"
#include "model/profile/profile_builder.h"
#include "model/text/names.h"

namespace opscope {

HeapDraft& ProfileBuilder::addHeap(std::string name) {
  requireAtMost(heaps_.size() + 1, limits::kDevices, "allocators");
  return heaps_.emplace_back(HeapDraft{{.name = std::move(name)}});
}

// The hosts of one run each hold the same programs.
void ProfileBuilder::addProgram(StoredProgram program) {
  const auto [known, isNew] = programsByLabel_.try_emplace(program.label, profile_.programs.size());
  if (isNew) return profile_.programs.push_back(std::move(program));
  bool& ran = profile_.programs[known->second].ran;
  ran = ran || program.ran;
}

void ProfileBuilder::replayHeaps() {
  for (HeapDraft& draft : std::exchange(heaps_, {})) {
    if (draft.entries.empty()) continue;
    if (draft.rank) draft.heap.name.insert(0, nameOfRank(*draft.rank) + ": ");
    profile_.heaps.push_back(replayed(std::move(draft)));
  }
  std::ranges::stable_sort(profile_.heaps, {}, &Heap::device);
}

void ProfileBuilder::placeHeaps(const std::vector<TrackDraft*>& drafts, Ticks origin) {
  std::vector<TrackId> ids(tracks_.size(), kNoTrack);
  for (TrackId id = 0; id < drafts.size(); ++id) ids[drafts[id]->number] = id;
  for (Heap& heap : profile_.heaps) {
    for (Ticks& time : heap.times) time -= origin;
    for (Allocation& allocation : heap.allocations)
      allocation.thread = allocation.thread == kNoTrack ? kNoTrack : ids[allocation.thread];
  }
}

}  // namespace opscope
