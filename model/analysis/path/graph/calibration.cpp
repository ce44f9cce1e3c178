#include <algorithm>

#include "model/analysis/path/graph/draft.h"
#include "model/base/cancellation.h"

namespace opscope::path {
namespace {

// By counting, which keeps their order and takes time in proportion to their number.
Column<Wait> inOrderOfTargets(const Column<Wait>& waits, size_t nodes) {
  std::vector<uint32_t> places(nodes + 1);
  for (const Wait& wait : waits) ++places[wait.to + 1];
  for (size_t node = 0; node < nodes; ++node) places[node + 1] += places[node];
  Column<Wait> sorted(waits.size());
  for (const Wait& wait : waits) sorted[places[wait.to]++] = wait;
  return sorted;
}

// Gives the waits of one node their final lengths, and returns those that are still needed.
std::span<Wait> settle(Draft& draft, std::span<Wait> waits) {
  const NodeId to = waits[0].to;
  Node& node = draft.graph.nodes[to];
  const auto roomOf = [&](const Wait& wait) { return node.time - draft.timeOf(wait.from); };
  const bool hasPrevious = node.followsPrevious;
  if (std::ranges::count(waits, to - 1, &Wait::from) > 0) node.followsPrevious = false;

  // Where several waits are over at once, the one whose cause came last is binding.
  const auto binding = std::ranges::max_element(waits, {}, [&](const Wait& wait) {
    return std::pair(std::min<Ticks>(wait.length - roomOf(wait), 0), draft.timeOf(wait.from));
  });
  for (Wait& wait : waits) wait.length = std::min(wait.length, roomOf(wait));
  if (node.followsPrevious) return waits;
  std::iter_swap(waits.begin(), binding);
  if (roomOf(waits[0]) - waits[0].length > draft.jitter) return waits;
  waits[0].length = roomOf(waits[0]);
  if (!hasPrevious || waits[0].from != to - 1) return waits;
  node = {node.time, waits[0].owner, waits[0].kind, true};
  return waits.subspan(1);
}

}  // namespace

// The binding wait takes the measured length, but for an excess that stays unexplained. No other may make a node late,
// so a replay without changes is exact.
void calibrate(Draft& draft) {
  Column<Wait>& waits = draft.graph.waits;
  waits = inOrderOfTargets(waits, draft.graph.nodes.size());
  size_t kept = 0;
  for (Wait* first = waits.begin(); first != waits.end();) {
    stopIfCancelled(first->to);
    Wait* past = std::find_if(first, waits.end(), [&](const Wait& wait) { return wait.to != first->to; });
    for (const Wait& wait : settle(draft, {first, past})) waits[kept++] = wait;
    first = past;
  }
  waits.resize(kept);
}

}  // namespace opscope::path
