#include "model/derive/health/corrupt_lengths.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>

#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope {
namespace {

// Shorter work is not worth doubting, and the clocks of host and device can differ by as much.
constexpr double kLeastNs = 1e6;
// Against the median of its name. Only a collective that waits for its peers is rightly this much longer.
constexpr Ticks kAbsurdFactor = 50;
// A stream overlaps a kernel with the next one or two by design.
constexpr size_t kManyCovered = 4;

struct Suspect {
  SliceId slice;
  size_t covered = 0;  // Work of its own stream, from later launches, that lies wholly inside it.
  std::optional<Ticks> nextStart;
  std::optional<Ticks> syncEnd;  // Of a wait for the whole device that began after its launch, and that it outlasts.
};

Suspect examine(const Profile& profile, const Track& stream, SliceId slice, const RuntimeCalls& calls) {
  const SliceColumns& slices = profile.slices;
  const TimeRange range = slices.range(slice);
  const SliceId call = profile.launchOf(slice);
  Suspect suspect{slice};
  for (const SliceRange row : stream.rows) {
    const SliceRange inside = profile.slicesWithin(row, range);
    // The first few settle it, so a stream of long overlapping kernels does not cost its square.
    for (SliceId other = inside.begin; other < inside.end && other - inside.begin <= 2 * kManyCovered; ++other) {
      if (!profile.opOf(other).leaf || profile.opOf(other).activity == Activity::None ||
          slices.start[other] <= range.begin)
        continue;
      suspect.nextStart = std::min(suspect.nextStart.value_or(range.end), slices.start[other]);
      // The branches of one graph share a stream, and do run side by side.
      if (slices.end(other) <= range.end && profile.launchOf(other) != call) ++suspect.covered;
    }
  }
  const auto sync = std::ranges::upper_bound(calls.deviceSyncs, slices.start[call], {},
                                             [&](SliceId one) { return slices.start[one]; });
  if (profile.devices.size() == 1 && sync != calls.deviceSyncs.end() && slices.end(*sync) > range.begin &&
      range.end - slices.end(*sync) > std::max(profile.clock.fromNs(kLeastNs), range.length() / 2))
    suspect.syncEnd = slices.end(*sync);
  return suspect;
}

std::vector<Suspect> suspectsIn(const Profile& profile, const RuntimeCalls& calls) {
  // A track with more rows is no stream that runs its work in order.
  constexpr size_t kMostRows = 64;
  const Ticks least = profile.clock.fromNs(kLeastNs);
  std::vector<Suspect> suspects;
  for (const Track& track : profile.tracks) {
    if (!track.sections.contains(Section::DeviceOps) || track.rows.size() > kMostRows) continue;
    for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
      if (profile.slices.length[slice] < least || !profile.opOf(slice).leaf ||
          profile.opOf(slice).activity == Activity::None || profile.launchOf(slice) == kNoSlice)
        continue;
      const Suspect suspect = examine(profile, track, slice, calls);
      if (suspect.covered >= kManyCovered || suspect.syncEnd) suspects.push_back(suspect);
    }
  }
  return suspects;
}

// Either sign alone needs a length far beyond its kind.
void keepCorrupt(const Profile& profile, std::vector<Suspect>& suspects) {
  absl::flat_hash_map<OpId, std::vector<Ticks>> lengths;
  for (const Suspect& suspect : suspects) lengths[profile.slices.op[suspect.slice]];
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice) {
    if (const auto own = lengths.find(profile.slices.op[slice]); own != lengths.end())
      own->second.push_back(profile.slices.length[slice]);
  }
  for (auto& [op, own] : lengths) std::ranges::sort(own);
  std::erase_if(suspects, [&](const Suspect& suspect) {
    const std::vector<Ticks>& own = lengths[profile.slices.op[suspect.slice]];
    const bool absurd = profile.slices.length[suspect.slice] / kAbsurdFactor > own[(own.size() - 1) / 2];
    return !absurd && (suspect.covered == 0 || !suspect.syncEnd);
  });
}

Ticks lastMomentOf(const Profile& profile) {
  Ticks end = 0;
  for (const Track& track : profile.tracks) {
    for (const SliceRange row : track.rows) end = std::max(end, profile.slices.end(row.end - 1));
  }
  for (const Series& series : profile.series) end = std::max(end, series.samples.back().time);
  return end;
}

}  // namespace

void cutCorruptLengths(Profile& profile, const RuntimeCalls& calls) {
  std::vector<Suspect> corrupt = suspectsIn(profile, calls);
  if (!corrupt.empty()) keepCorrupt(profile, corrupt);
  if (corrupt.empty()) return;
  SliceColumns& slices = profile.slices;
  const SliceId worst =
      std::ranges::max(corrupt, {}, [&](const Suspect& one) { return slices.length[one.slice]; }).slice;
  profile.warnings.push_back(fmt::format(
      "The length of {} cannot be true: {} is given {}, which reaches past later work on its stream or past a wait for "
      "the device. {} cut there.",
      countOf(std::ssize(corrupt), "device event"), quotedName(profile.opOf(worst).label()),
      formatDuration(profile.clock.toNs(slices.length[worst])), corrupt.size() == 1 ? "It is" : "They are"));
  for (const Suspect& one : corrupt) {
    const Ticks end =
        std::min(one.nextStart.value_or(slices.end(one.slice)), one.syncEnd.value_or(slices.end(one.slice)));
    slices.length[one.slice] = slices.self[one.slice] = end - slices.start[one.slice];
  }
  profile.duration = lastMomentOf(profile);
}

}  // namespace opscope
