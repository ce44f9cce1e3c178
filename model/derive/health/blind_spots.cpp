#include "model/derive/health/blind_spots.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "model/producers/calls.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope {
namespace {

// A gap between kernels that is shorter is no pause of the device.
constexpr double kLeastPauseNs = 100e3;
// Waking the host, or the device, never takes this long.
constexpr double kLongNs = 1e6;
// Of the devices' span: a smaller blind spot is kept out of findings, but is not worth a warning.
constexpr double kShareWorthAWarning = 0.05;
// Of the launches. Now and then a launch rightly runs nothing, as with an empty grid.
constexpr double kShareOfLaunchesLost = 0.01;

// When any device works, without the short gaps.
IntervalUnion workTimesOf(const Profile& profile) {
  const Ticks pause = profile.clock.fromNs(kLeastPauseNs);
  std::vector<TimeRange> ranges;
  for (const Track& track : profile.tracks) {
    if (!track.sections.contains(Section::DeviceOps)) continue;
    for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
      if (profile.opOf(slice).activity == Activity::None) continue;
      const TimeRange range = profile.slices.range(slice);
      if (ranges.empty() || range.begin < ranges.back().begin || range.begin - ranges.back().end > pause)
        ranges.push_back(range);
      ranges.back().extend(range);
    }
  }
  return IntervalUnion(std::move(ranges));
}

class Examination {
 public:
  Examination(Profile& profile, const RuntimeCalls& calls)
      : profile_(profile),
        slices_(profile.slices),
        calls_(calls),
        work_(workTimesOf(profile)),
        long_(profile.clock.fromNs(kLongNs)) {
    if (!work_.empty()) span_ = {work_.ranges().front().begin, work_.ranges().back().end};
  }

  void run() {
    if (work_.empty()) return warnOfNoWork();
    add(IntervalUnion(calls_.graphCaptures));
    findLostWork();
    findProfilerStalls();
    findUnseenWork();
    findHeldWork();
  }

 private:
  void add(const IntervalUnion& times) { profile_.blindSpots = profile_.blindSpots.with(times); }
  std::string shown(Ticks ticks) const { return formatDuration(profile_.clock.toNs(ticks)); }
  Ticks idleIn(const IntervalUnion& times) const { return times.without(work_).lengthWithin(span_); }
  bool isWorthAWarning(Ticks idle) const {
    return idle > 0 && static_cast<double>(idle) >= kShareWorthAWarning * static_cast<double>(span_.length());
  }

  void warnOfNoWork() {
    if (calls_.unanswered.empty() || profile_.sections.contains(Section::DeviceOps)) return;
    profile_.warnings.push_back(
        fmt::format("Device work is missing: the file has {}, and no device event. Record the device's activity too, "
                    "and see that no other profiler holds it.",
                    countOf(std::ssize(calls_.unanswered), "launch call")));
    add(IntervalUnion({profile_.range()}));
  }

  // What was launched later may still have been queued when the capture ended.
  Ticks settledUntil() const {
    const Ticks lastWait = calls_.syncs.empty() ? 0 : slices_.start[calls_.syncs.back()];
    if (span_.end < calls_.end - long_) return std::max(lastWait, calls_.end - long_);
    const auto endOfWork = [&](SliceRange row) {
      return profile_.opOf(row.end - 1).activity == Activity::None ? -1 : slices_.end(row.end - 1);
    };
    Ticks furthestBehind = calls_.end;
    for (const Track& stream : profile_.tracks) {
      if (!stream.sections.contains(Section::DeviceOps)) continue;
      const SliceRange lastRow = std::ranges::max(stream.rows, {}, endOfWork);
      const SliceId last = lastRow.end - 1;
      const SliceId call = profile_.launchOf(last);
      if (slices_.end(last) >= span_.end - long_)
        furthestBehind = std::min(furthestBehind, call == kNoSlice ? 0 : slices_.start[call]);
    }
    return std::max(lastWait, furthestBehind);
  }

  // Work that is there and names no launch, other than what was under way when the capture began.
  size_t untiedWork() const {
    size_t count = 0;
    Ticks firstTied = profile_.launches.empty() ? 0 : profile_.duration;
    for (const Edge launch : profile_.launches) firstTied = std::min(firstTied, slices_.start[launch.to]);
    for (const Track& track : profile_.tracks) {
      if (!track.sections.contains(Section::DeviceOps)) continue;
      for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
        if (slices_.start[slice] >= firstTied && profile_.opOf(slice).activity != Activity::None &&
            profile_.launchOf(slice) == kNoSlice)
          ++count;
      }
    }
    return count;
  }

  // From each launch to the start of the next work that its thread launched, since it ran before that.
  IntervalUnion timesOf(std::span<const SliceId> lost) const {
    using Launched = std::tuple<TrackId, Ticks, Ticks>;
    std::vector<Launched> answered;
    answered.reserve(profile_.launches.size());
    for (const Edge launch : profile_.launches)
      answered.emplace_back(profile_.trackOf(launch.from), slices_.start[launch.from], slices_.start[launch.to]);
    std::ranges::sort(answered);
    std::vector<TimeRange> ranges;
    for (const SliceId call : lost) {
      const TrackId thread = profile_.trackOf(call);
      const auto next = std::ranges::upper_bound(answered, Launched(thread, slices_.start[call], 0));
      const bool follows = next != answered.end() && std::get<TrackId>(*next) == thread;
      const auto& [nextThread, calledAt, startedAt] = follows ? *next : Launched(thread, 0, profile_.duration);
      ranges.push_back({slices_.start[call], std::max(startedAt, slices_.end(call))});
    }
    return IntervalUnion(std::move(ranges));
  }

  void findLostWork() {
    if (calls_.unanswered.empty()) return;
    const Ticks settled = settledUntil();
    std::vector<SliceId> lost = calls_.unanswered;
    std::erase_if(lost, [&](SliceId call) { return slices_.start[call] > settled; });
    if (lost.empty() || untiedWork() * 2 >= lost.size()) return;
    const IntervalUnion times = timesOf(lost);
    const auto graphs = std::ranges::count_if(
        lost, [&](SliceId call) { return callRoleOf(profile_.opOf(call)) == CallRole::GraphLaunch; });
    const bool many = static_cast<double>(lost.size()) >= kShareOfLaunchesLost * static_cast<double>(calls_.launches);
    if (!many && graphs == 0 && !isWorthAWarning(idleIn(times))) return;
    add(times);
    profile_.warnings.push_back(fmt::format(
        "Device work is missing: {} of {} {} no device event{}, the first at {}. The profiler lost them, so device "
        "times are too low, and no finding rests on those stretches.",
        formatCount(std::ssize(lost)), countOf(calls_.launches, "launch call"), lost.size() == 1 ? "has" : "have",
        graphs > 0 ? fmt::format(" ({})", countOf(graphs, "graph replay")) : "", shown(slices_.start[lost[0]])));
  }

  // A stall delays the host by its length, however much of it passes before the device runs dry.
  void findProfilerStalls() {
    std::vector<TimeRange> pauses;
    SliceId longest = kNoSlice;
    for (const SliceId overhead : calls_.overheads) {
      const TimeRange stall = slices_.range(overhead);
      const size_t before = pauses.size();
      work_.forEachGap(stall, [&](TimeRange gap) { pauses.push_back(gap); });
      if (pauses.size() == before) continue;
      if (pauses.back().end == stall.end) pauses.back().end = pauses.back().begin + stall.length();
      if (longest == kNoSlice || stall.length() > slices_.length[longest]) longest = overhead;
    }
    const IntervalUnion times = IntervalUnion(std::move(pauses)).without(work_).without(profile_.blindSpots);
    add(times);
    if (!isWorthAWarning(idleIn(times))) return;
    profile_.warnings.push_back(
        fmt::format("The profiler's own overhead ({}) left the device idle for {}. The program is not at fault, and no "
                    "finding rests on that time.",
                    quotedName(profile_.opOf(longest).name), shown(idleIn(times))));
  }

  void findUnseenWork() {
    if (profile_.launches.empty()) return;
    const IntervalUnion explained = work_.with(profile_.blindSpots);
    std::vector<TimeRange> pauses;
    std::pair<Ticks, SliceId> longest;
    for (const SliceId sync : calls_.syncs) {
      if (slices_.length[sync] < long_) continue;
      explained.forEachGap(slices_.range(sync), [&](TimeRange gap) {
        if (gap.length() < long_) return;
        pauses.push_back(gap);
        longest = std::max(longest, {gap.clippedTo(span_).length(), sync});
      });
    }
    const IntervalUnion times(std::move(pauses));
    add(times);
    if (!isWorthAWarning(idleIn(times))) return;
    profile_.warnings.push_back(
        fmt::format("For {} the host waits for the device, longest in {}, while no device work is recorded. What it "
                    "waits for is missing from the file, so no finding rests on that time.",
                    shown(idleIn(times)), quotedName(profile_.opOf(longest.second).name)));
  }

  // When the call returned that launched the work which starts at `time`; the latest, if several start.
  std::optional<Ticks> queuedSince(Ticks time) const {
    std::optional<Ticks> since;
    for (const Track& track : profile_.tracks) {
      if (!track.sections.contains(Section::DeviceOps)) continue;
      for (const SliceRange row : track.rows) {
        const SliceId work = profile_.sliceAt(row, time);
        if (work == kNoSlice || slices_.start[work] != time || profile_.opOf(work).activity == Activity::None) continue;
        if (const SliceId call = profile_.launchOf(work); call != kNoSlice)
          since = std::max(since.value_or(0), slices_.end(call));
      }
    }
    return since;
  }

  // Queued work starts at once, unless something runs before it.
  void findHeldWork() {
    std::vector<TimeRange> pauses;
    work_.forEachGap(span_, [&](TimeRange gap) {
      if (gap.length() < long_) return;
      const TimeRange held{std::max(gap.begin, queuedSince(gap.end).value_or(gap.end)), gap.end};
      if (held.length() >= long_) pauses.push_back(held);
    });
    const IntervalUnion times = IntervalUnion(std::move(pauses)).without(profile_.blindSpots);
    add(times);
    if (!isWorthAWarning(idleIn(times))) return;
    profile_.warnings.push_back(
        fmt::format("For {} launched work does not start, while no device work is recorded. What it waits for is "
                    "missing from the file, so no finding rests on that time.",
                    shown(idleIn(times))));
  }

  Profile& profile_;
  const SliceColumns& slices_;
  const RuntimeCalls& calls_;
  IntervalUnion work_;
  Ticks long_;
  TimeRange span_;
};

}  // namespace

void findBlindSpots(Profile& profile, const RuntimeCalls& calls) {
  if (calls.end > 0 || !calls.overheads.empty()) Examination(profile, calls).run();
}

}  // namespace opscope
