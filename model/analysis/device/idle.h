#pragma once

#include <map>

#include "model/analysis/device/device_activity.h"

namespace opscope {

// A device, and the time in which it should have been working.
struct DutySpan {
  const DeviceActivity* device = nullptr;
  TimeRange span;
};

// Why devices stood still, summed over them. The four add up to their idle time.
struct IdleTimes {
  double hostNs = 0;     // The next work had not been launched.
  double syncNs = 0;     // The host had just waited for the device, or launched work waited for something else.
  double gapNs = 0;      // It had been launched, and followed within 30 µs.
  double unknownNs = 0;  // Its launch was not recorded, or the capture is blind there.
};

struct IdleCauses : IdleTimes {
  double dependentNs = 0;  // Of syncNs: launched work waited.
  double inputNs = 0;      // Of hostNs: the host waited for its next batch,
  double stalledNs = 0;    // or else took far longer than any launch does.
  double blindNs = 0;      // Of unknownNs.
  int64_t gaps = 0;        // Outside blind spots, as all that follows.

  TimeRange longest;
  // The gaps that no wait for a device explains, by the thread that then launched work, where that is known.
  std::map<std::optional<TrackId>, IntervalUnion> hostWaits;
};

// Finds what ended each of the devices' gaps. It is for one thread.
class IdleJudge {
 public:
  IdleJudge(const Profile& profile, const Scope& scope);

  IdleCauses causesIn(std::span<const DutySpan> duties);
  IdleTimes timesOf(std::span<const DeviceActivity> devices);

 private:
  struct LaunchedStart {
    DeviceId device;
    SliceId call;
    Ticks start;
  };
  struct Cursor {
    std::optional<TrackId> thread;
    Ticks time;
    IntervalSweep sweep;
  };
  using Waits = std::map<std::optional<TrackId>, std::vector<TimeRange>>;

  // `ns` is what counts of the gap, and `call` launched the work that ended it. `hostWaits` may be null.
  void judge(TimeRange gap, double ns, SliceId call, bool afterAllWork, IdleCauses& causes, Waits* hostWaits);
  IdleCauses sum(std::span<const DutySpan> duties, Waits* hostWaits);
  Ticks blockedBefore(TimeRange gap, std::optional<TrackId> thread);

  const Profile& profile_;
  std::optional<TimeRange> range_;
  std::shared_ptr<const std::vector<LaunchedStart>> starts_;  // By device and time, and the earliest launch first.
  Waits blockingCopies_;
  IntervalUnion inputs_;
  std::map<std::optional<TrackId>, IntervalUnion> blocked_;
  std::optional<Cursor> cursor_;  // Into one of those.
};

double idleNsOf(const DutySpan& duty, const Clock& clock);

// When any op with that trait runs on that side.
IntervalUnion timesOfTrait(const Profile& profile, const Scope& scope, Trait trait, Side side);

}  // namespace opscope
