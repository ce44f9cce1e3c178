#pragma once

#include "app/cli/invocation.h"
#include "model/session/replays.h"

namespace opscope::cli {

// All give nothing, and a failure, where there is no path.
std::optional<Replays> replaysOf(Invocation& invocation, const Capture& profile, size_t mostOps = 0);
std::optional<Replays> replaysOf(Invocation& invocation, const Run& job, size_t mostOps = 0);

// Of the one profile in the paths. Several files are the ranks of a job.
std::optional<Replays> loadReplays(Invocation& invocation, size_t mostOps);

}  // namespace opscope::cli
