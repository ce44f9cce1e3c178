#include "model/analysis/path/path_kind.h"

#include <numeric>

namespace opscope {

EnumNames<PathKind> namesOf(PathKind /*any*/) {
  using enum PathKind;
  static constexpr auto kNames = std::to_array<EnumName<PathKind>>({{Compute, "compute", "Compute"},
                                                                    {Comm, "comm", "Communication"},
                                                                    {Copy, "copy", "Copies"},
                                                                    {Gap, "gap", "Gaps between kernels"},
                                                                    {Host, "host", "Host ops"},
                                                                    {Runtime, "runtime", "Runtime calls"},
                                                                    {Untraced, "untraced", "Host between ops"},
                                                                    {Input, "input", "Input"},
                                                                    {Launch, "launch", "Launch latency"},
                                                                    {Sync, "sync", "Waking from syncs"},
                                                                    {Unexplained, "unexplained", "Unexplained"}});
  return kNames;
}

double KindTimes::sumOf(PathKind first, PathKind last) const {
  return std::accumulate(ns.begin() + static_cast<size_t>(first), ns.begin() + static_cast<size_t>(last) + 1, 0.0);
}

}  // namespace opscope
