#include "model/derive/backlog.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace opscope {
namespace {

constexpr uint64_t kNoKey = std::numeric_limits<uint64_t>::max();

std::vector<uint64_t> lowestCallKeysByProcess(const Profile& profile) {
  std::vector<uint64_t> keys(profile.groups.size(), kNoKey);
  for (const Track& track : profile.tracks) {
    for (const Link& link : track.launchLinks) {
      if (link.role == Link::Role::Launch && link.key != 0) keys[track.group] = std::min(keys[track.group], link.key);
    }
  }
  return keys;
}

}  // namespace

// A runtime numbers its calls in order, and a stream runs them in order. So such work has a lower number than any call
// of its process, and comes before all work on its stream whose launch was recorded. The number 0 stands for none.
void findBacklog(Profile& profile) {
  if (profile.launches.empty()) return;
  const std::vector<uint64_t> lowestOfProcess = lowestCallKeysByProcess(profile);
  std::vector<uint64_t> lowestOfDevice(profile.groups.size(), kNoKey);
  std::vector<Ticks> firstLaunched(profile.tracks.size(), std::numeric_limits<Ticks>::max());
  for (TrackId id = 0; id < profile.tracks.size(); ++id) {
    const Track& track = profile.tracks[id];
    for (const SliceRange row : track.rows) {
      const auto first = std::ranges::lower_bound(profile.launches, row.begin, {}, &Edge::to);
      if (first == profile.launches.end() || !row.contains(first->to)) continue;
      firstLaunched[id] = std::min(firstLaunched[id], profile.slices.start[first->to]);
      uint64_t& lowest = lowestOfDevice[track.group];
      lowest = std::min(lowest, lowestOfProcess[profile.groupOf(first->from)]);
    }
  }
  std::vector<Backlog> backlog;
  for (TrackId id = 0; id < profile.tracks.size(); ++id) {
    const uint64_t lowest = lowestOfDevice[profile.tracks[id].group];
    if (lowest == kNoKey) continue;
    for (const Link& link : profile.tracks[id].launchLinks) {
      if (link.role == Link::Role::Launched && link.key != 0 && link.key < lowest &&
          profile.slices.start[link.slice] < firstLaunched[id])
        backlog.push_back({link.slice});
    }
  }
  std::ranges::sort(backlog, {}, &Backlog::slice);
  profile.backlog = SideTable(std::move(backlog));
}

}  // namespace opscope
