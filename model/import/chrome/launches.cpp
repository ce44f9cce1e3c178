#include "model/import/chrome/launches.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace opscope::chrome {
namespace {

using Role = Link::Role;

struct Occurrence {
  Ticks start;
  TrackDraft* track;
  SliceId slice;
};

// Both in time order.
void tieToCalls(std::span<const Occurrence> kernels, std::span<const Occurrence> calls, std::string_view node,
                Ticks skew) {
  // A kernel that runs once in each call goes by its turn, which holds also where the host is far ahead.
  const bool byTurn = std::ranges::equal(kernels, calls, [&](const Occurrence& kernel, const Occurrence& call) {
    return kernel.start + skew >= call.start;
  });
  for (size_t turn = 0; turn < kernels.size(); ++turn) {
    const auto begun = std::ranges::upper_bound(calls, kernels[turn].start, {}, &Occurrence::start) - calls.begin();
    const size_t call = byTurn ? turn : static_cast<size_t>(std::max<ptrdiff_t>(begun - 1, 0));
    kernels[turn].track->links.append({absl::HashOf(node, call), kernels[turn].slice, Role::Launched});
  }
}

}  // namespace

void tieByFlows(Processes& processes, bool hasCorrelations) {
  for (Thread& thread : processes.threads()) {
    absl::flat_hash_set<Ticks> fromOperators;
    for (const auto& [point, flow] : thread.launchPoints) {
      if (thread.onDevice && flow == LaunchFlow::Plain) fromOperators.insert(point.time);
    }
    for (auto [point, flow] : std::exchange(thread.launchPoints, {})) {
      const bool repeats = flow == LaunchFlow::Kineto
                               ? hasCorrelations
                               : flow == LaunchFlow::FromRuntime && fromOperators.contains(point.time);
      if (repeats || thread.onDevice == (point.role == Role::Out)) continue;
      point.role = thread.onDevice ? Role::Launched : Role::Launch;
      thread.draft->flowPoints.append(point);
    }
  }
}

void tieByNodes(Processes& processes, ProfileBuilder& builder, const OpDetails& details) {
  constexpr double kClockSkewNs = 100'000;  // The GPU's times are moved to the host's clock by an estimate.
  const auto namesNode = [&](const OpDetails::value_type& entry) {
    const Op& op = builder.op(entry.first);
    return op.side == Side::Device && (op.category == "Kernel" || op.category == "Api");
  };
  if (std::ranges::none_of(details, namesNode)) return;

  absl::flat_hash_map<std::string_view, std::vector<Occurrence>> calls;
  absl::flat_hash_map<OpId, std::vector<Occurrence>> kernels;
  for (const Thread& thread : processes.threads()) {
    for (SliceId slice = 0; slice < thread.draft->slices.size(); ++slice) {
      const SliceDraft& draft = thread.draft->slices[slice];
      const Occurrence run{draft.start, thread.draft, slice};
      const Op& op = builder.op(draft.op);
      if (op.category == "Node") calls[op.name].push_back(run);
      if (const auto detail = details.find(draft.op); detail != details.end() && namesNode(*detail))
        kernels[draft.op].push_back(run);
    }
  }
  for (auto& [node, runs] : calls) {
    std::ranges::stable_sort(runs, {}, &Occurrence::start);
    for (size_t call = 0; call < runs.size(); ++call)
      runs[call].track->links.append({absl::HashOf(node, call), runs[call].slice, Role::Launch});
  }
  for (auto& [op, runs] : kernels) {
    std::ranges::stable_sort(runs, {}, &Occurrence::start);
    if (const auto node = calls.find(details.at(op)); node != calls.end())
      tieToCalls(runs, node->second, node->first, builder.clock().fromNs(kClockSkewNs));
  }
}

}  // namespace opscope::chrome
