#include "model/analysis/timeline/launched_work.h"

#include <algorithm>

#include "model/text/numbers.h"

namespace opscope {
namespace {

std::span<const Edge> allLaunchesOf(const Profile& profile) {
  return profile.launches.outOf({0, static_cast<SliceId>(profile.slices.size())});
}

// Of the calls that lie wholly in `range`.
std::span<const Edge> launchesIn(const Profile& profile, SliceRange row, TimeRange range) {
  const Ticks* starts = profile.slices.start.begin();
  SliceRange calls{static_cast<SliceId>(std::lower_bound(starts + row.begin, starts + row.end, range.begin) - starts),
                   static_cast<SliceId>(std::upper_bound(starts + row.begin, starts + row.end, range.end) - starts)};
  while (calls.size() > 0 && profile.slices.end(calls.end - 1) > range.end) --calls.end;
  return profile.launches.outOf(calls);
}

std::vector<SliceId> workIn(const Profile& profile, const std::vector<std::span<const Edge>>& runs) {
  std::vector<SliceId> work;
  for (const std::span<const Edge> run : runs) {
    for (const Edge launch : run) {
      if (profile.opOf(launch.to).section == Section::DeviceOps) work.push_back(launch.to);
    }
  }
  std::ranges::sort(work);
  work.erase(std::unique(work.begin(), work.end()), work.end());
  return work;
}

}  // namespace

LaunchedWork::LaunchedWork(const Profile& profile) {
  if (profile.launches.empty()) return;
  handOffs_ = handOffsOf(profile);
  sumsBefore_.reserve(profile.launches.size() + 1);
  Sum sum = sumsBefore_.emplace_back();
  for (const Edge launch : allLaunchesOf(profile)) {
    if (profile.opOf(launch.to).section == Section::DeviceOps)
      sum = {sum.count + 1, std::min(sum.time + profile.slices.length[launch.to], kMostTicks)};
    sumsBefore_.push_back(sum);
  }
}

void LaunchedWork::addRuns(const Profile& profile, TrackId track, size_t firstRow, TimeRange range, Runs& runs) const {
  for (const SliceRange row : std::span(profile.tracks[track].rows).subspan(firstRow))
    runs.push_back(launchesIn(profile, row, range));
  for (const HandOff& handOff : handOffs_) {
    const TimeRange shared = handOff.range.clippedTo(range);
    if (handOff.caller != track || !shared.valid()) continue;
    for (const SliceRange row : profile.tracks[handOff.worker].rows) runs.push_back(launchesIn(profile, row, shared));
  }
}

LaunchedWork::Runs LaunchedWork::runsOf(const Profile& profile, SliceId slice) const {
  if (profile.launches.empty() || profile.opOf(slice).side != Side::Host) return {};
  Runs runs = {profile.launches.outOf(slice)};
  addRuns(profile, profile.trackOf(slice), profile.rowOf(slice) + 1, profile.slices.range(slice), runs);
  return runs;
}

LaunchedWork::Sum LaunchedWork::sumOf(const Profile& profile, SliceId slice) const {
  Sum sum;
  for (const std::span<const Edge> run : runsOf(profile, slice)) {
    if (run.empty()) continue;
    const auto first = static_cast<size_t>(run.data() - allLaunchesOf(profile).data());
    sum.count += sumsBefore_[first + run.size()].count - sumsBefore_[first].count;
    sum.time += sumsBefore_[first + run.size()].time - sumsBefore_[first].time;
  }
  return sum;
}

std::vector<SliceId> LaunchedWork::slicesOf(const Profile& profile, SliceId slice) const {
  return workIn(profile, runsOf(profile, slice));
}

std::vector<SliceId> LaunchedWork::slicesOf(const Profile& profile, TimeRange range,
                                            std::span<const TrackId> tracks) const {
  Runs runs;
  for (TrackId track = 0; track < profile.tracks.size(); ++track) {
    if (!profile.tracks[track].device && (tracks.empty() || std::ranges::binary_search(tracks, track)))
      addRuns(profile, track, 0, range, runs);
  }
  return workIn(profile, runs);
}

std::string launchedText(const ProfileHeader& profile, LaunchedWork::Sum sum) {
  return formatDuration(profile.clock.toNs(sum.time)) + " on the device, in " + countOf(sum.count, "kernel");
}

}  // namespace opscope
