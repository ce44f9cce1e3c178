#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// One piece of a replay's work.
struct ReplayedName {
  WorkKind kind = WorkKind::Kernel;
  uint64_t kernel = 0;  // keyOfKernel
};

// The captured call of each piece of work, which is in order of its start. Nothing if the graph does not fit.
std::optional<std::vector<CapturedId>> fit(const CapturedGraph& graph, std::span<const ReplayedName> work,
                                           bool onOneStream);

// A call that has only those callers of `calls` on which they all agree. It is added to the profile if it is new.
CapturedId agreementOf(Profile& profile, std::span<const CapturedId> calls);

}  // namespace opscope
