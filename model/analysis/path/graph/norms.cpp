#include "model/analysis/path/graph/norms.h"

#include <algorithm>

namespace opscope::path {
namespace {

// At most `most`, which it is also without any lengths.
Ticks quantileOf(std::vector<Ticks>& lengths, double share, Ticks most) {
  if (lengths.empty()) return most;
  const auto place = lengths.begin() + static_cast<ptrdiff_t>(static_cast<double>(lengths.size() - 1) * share);
  std::ranges::nth_element(lengths, place);
  return std::clamp<Ticks>(*place, 0, most);
}

}  // namespace

Norms::Norms(const Draft& draft) : wakeUp(3 * draft.microsecond), callCost(draft.profile.ops.size()) {
  const Profile& profile = draft.profile;
  std::vector<Ticks> latencies;
  std::vector<Ticks> gaps;
  std::vector<std::vector<Ticks>> costs(profile.ops.size());
  for (const HostCall& call : draft.calls) {
    costs[profile.slices.op[call.slice]].push_back(profile.slices.length[call.slice]);
    for (const Edge launch : profile.launches.outOf(call.slice)) {
      const WorkId work = draft.workOf(launch.to);
      if (work == kNoWork) continue;
      const NodeId start = startOf(work);
      const bool queued =
          draft.graph.nodes[start].followsPrevious && draft.timeOf(start - 1) > draft.timeOf(call.submit);
      (queued ? gaps : latencies).push_back(draft.timeOf(start) - draft.timeOf(queued ? start - 1 : call.submit));
    }
  }
  latency = latencies.empty() ? wakeUp : quantileOf(latencies, 0.5, draft.jitter);
  gap = quantileOf(gaps, 0.5, 3 * draft.microsecond);
  for (OpId op = 0; op < costs.size(); ++op) {
    // A sync may have waited every time.
    const bool syncs = profile.ops[op].traits.contains(Trait::Sync);
    callCost[op] = quantileOf(costs[op], 0.1, syncs ? 5 * draft.microsecond : kMostTicks);
  }
}

}  // namespace opscope::path
