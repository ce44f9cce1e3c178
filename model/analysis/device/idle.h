#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/analysis/device/device_activity.h"

namespace opscope {

// A device, and the time in which it should have been working.
struct DutySpan {
  const DeviceActivity* device = nullptr;
  TimeRange span;
};

// Why devices stood still, summed over them.
struct IdleCauses {
  double hostNs = 0;       // The next work had not been launched.
  double gapsNs = 0;       // It had, and followed within 30 µs.
  double syncNs = 0;       // The host had just waited for the device, or launched work waited for something else.
  double dependentNs = 0;  // The second kind of those.
  // By the thread that then launched the next work, where that is known.
  std::map<std::optional<TrackId>, IntervalUnion> hostWaits;
  TimeRange longest;
};

double idleNsOf(const DutySpan& duty, const Clock& clock);
IdleCauses idleCauses(const Profile& profile, const Scope& scope, const std::vector<DutySpan>& duties);

// When any op with that trait runs on that side.
IntervalUnion timesOfTrait(const Profile& profile, const Scope& scope, Trait trait, Side side);

struct HostCulprit {
  OpId op = 0;
  double share = 0;  // Of the waiting.
};

// The op with the most self time while devices waited for the host: on the threads that they waited for, or if those
// were in nothing for a tenth of it, on any. Python frames count for their caller.
std::optional<HostCulprit> busiestHostOp(const Profile& profile, const IdleCauses& causes);

}  // namespace opscope
