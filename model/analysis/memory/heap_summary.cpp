#include "model/analysis/memory/heap_summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {

std::pair<Moment, Moment> momentsIn(const Heap& heap, const Scope& scope) {
  if (!scope.range || heap.times.empty()) return {0, heap.last()};
  return {heap.momentAt(scope.range->begin - 1), heap.momentAt(scope.range->end)};
}

std::vector<HeapSummary> heapSummaries(const Profile& profile, const Scope& scope) {
  constexpr size_t kMostSites = 1024;
  std::vector<HeapSummary> summaries;
  for (const Heap& heap : profile.heaps) {
    const auto sitesOf = [&](const HeapState& state) {
      std::vector<MemoryOwner> sites = ownersOf(heap, state, OwnerBy::Site);
      sites.resize(std::min(sites.size(), kMostSites));
      return sites;
    };
    const auto [first, last] = momentsIn(heap, scope);
    const HeapState peak = stateAt(heap, heap.peak(first, last));
    summaries.push_back({heap.name, heap.owners, heap.estimated, heap.live[peak.moment], peak.untrackedBytes,
                         sitesOf(peak), heap.dump ? sitesOf(stateAt(heap, heap.last())) : std::vector<MemoryOwner>(),
                         summaries.size(), peak.moment});
  }
  std::ranges::stable_sort(summaries, std::greater(), &HeapSummary::peakBytes);
  return summaries;
}

std::string placeInMemory(size_t heap, Moment moment) { return fmt::format("{} {}", heap, moment); }

std::optional<std::pair<size_t, Moment>> parsePlaceInMemory(std::string_view text) {
  const auto heap = parseNumber<size_t>(beforeLast(text, " "));
  const auto moment = parseNumber<Moment>(afterLast(text, " "));
  return heap && moment ? std::optional(std::pair(*heap, *moment)) : std::nullopt;
}

}  // namespace opscope
