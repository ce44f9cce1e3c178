#include "model/derive/hand_offs.h"

#include <algorithm>

namespace opscope {
namespace {

size_t countOfPass(const Profile& profile, SliceRange slices, Pass pass) {
  // A sample tells threads apart as well as all slices would.
  constexpr size_t kSamples = 4096;
  const size_t stride = (slices.size() / kSamples) + 1;
  size_t count = 0;
  for (size_t slice = slices.begin; slice < slices.end; slice += stride)
    count += profile.opOf(static_cast<SliceId>(slice)).pass == pass ? stride : 0;
  return count;
}

struct Stillness {
  SliceId within = kNoSlice;
  Ticks until = 0;  // The next start or end of any of its slices.
};

Stillness stillnessAt(const Profile& profile, const Track& track, Ticks time) {
  Stillness still{.until = profile.duration};
  for (const SliceRange row : track.rows) {
    const SliceRange rest = profile.slicesWithin(row, {time, profile.duration});
    if (rest.size() == 0) continue;
    const TimeRange next = profile.slices.range(rest.begin);
    if (next.begin <= time) still.within = rest.begin;
    still.until = std::min(still.until, next.begin <= time ? next.end : next.begin);
  }
  return still;
}

void addHandOffs(const Profile& profile, TrackId caller, TrackId worker, std::vector<HandOff>& handOffs) {
  const SliceRange roots = profile.tracks[worker].rows[0];
  for (SliceId root = roots.begin; root < roots.end;) {
    const Ticks start = profile.slices.start[root];
    const Stillness still = stillnessAt(profile, profile.tracks[caller], start);
    const SliceId first = root;
    while (root < roots.end && profile.slices.end(root) <= still.until) ++root;
    if (root == first) {
      ++root;
    } else if (still.within == kNoSlice || profile.opOf(still.within).kind != OpKind::Operator) {
      handOffs.push_back({{start, profile.slices.end(root - 1)}, caller, worker, still.within});
    }
  }
}

}  // namespace

bool isAutogradWorker(const Profile& profile, const Track& track) {
  return !track.device && countOfPass(profile, track.rows[0], Pass::Backward) * 2 > track.rows[0].size();
}

std::vector<HandOff> handOffsOf(const Profile& profile) {
  std::vector<TrackId> workers;
  // Of each process, the thread that does most of the forward pass.
  std::vector<std::pair<size_t, TrackId>> callers(profile.groups.size());
  for (TrackId id = 0; id < profile.tracks.size(); ++id) {
    const Track& track = profile.tracks[id];
    if (track.device || track.rows.empty()) continue;
    if (isAutogradWorker(profile, track)) {
      workers.push_back(id);
    } else {
      callers[track.group] = std::max(callers[track.group], {countOfPass(profile, track.slices, Pass::Forward), id});
    }
  }
  std::vector<HandOff> handOffs;
  for (const TrackId worker : workers) {
    const auto [forwardOps, caller] = callers[profile.tracks[worker].group];
    if (forwardOps > 0) addHandOffs(profile, caller, worker, handOffs);
  }
  return handOffs;
}

const HandOff* handOffOf(const Profile& profile, std::span<const HandOff> handOffs, SliceId slice) {
  const std::pair place(profile.trackOf(slice), profile.slices.start[slice]);
  const auto past = std::ranges::upper_bound(handOffs, place, {},
                                             [](const HandOff& one) { return std::pair(one.worker, one.range.begin); });
  if (past == handOffs.begin()) return nullptr;
  const HandOff& last = *std::prev(past);
  return last.worker == place.first && place.second <= last.range.end ? &last : nullptr;
}

}  // namespace opscope
