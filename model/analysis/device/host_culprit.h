#pragma once

#include "model/analysis/device/idle.h"

namespace opscope {

struct HostCulprit {
  OpId op = 0;
  TrackId thread = 0;
  double share = 0;  // Of the waiting.
};

// The op with the most self time while devices waited for the host, if that is a tenth of it. It is looked for on the
// thread that held the work up: the one that launched it, or that which this one had handed over to. Only if those
// were in nothing, it is any thread's op that does not wait. Python frames count for their caller.
std::optional<HostCulprit> hostCulpritOf(const Profile& profile, const IdleCauses& causes);

}  // namespace opscope
