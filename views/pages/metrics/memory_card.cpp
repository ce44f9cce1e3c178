#include "views/pages/metrics/memory_card.h"

#include "model/tables/memory_columns.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/cards/table_card.h"
#include "views/state/view_state.h"

namespace opscope {

Card memoryPeakCard(const Profile& profile, const MemoryPeak& peak) {
  constexpr size_t kMostRunning = 5;
  CardTable table{.nameTitle = lineOf(profile.series[peak.series].name)};
  for (const MemoryPeak::Call& call : topOf(peak.running, kMostRunning)) {
    const Op& op = profile.ops[call.op];
    table.rows.push_back({.cells = {labelOf(profile, op.label())},
                          .note = "running then",
                          .swatch = op.opClass,
                          .action = [slice = call.slice](ViewState& state) { state.show({.slice = slice}); }});
  }
  if (table.rows.empty()) table.rows.push_back({.cells = {"No op was running"}});
  const QString capacity = peak.capacity ? " of " + qt(formatBytes(*peak.capacity)) : QString();
  return tableCard("Peak memory: " + qt(formatBytes(peak.peak.value)) + capacity,
                   "at " + qt(formatDuration(profile.clock.toNs(peak.peak.time))), std::move(table));
}

Card peakOwnersCard(const HeapSummary& heap) {
  constexpr size_t kMostRows = 7;
  const Columns<MemoryOwner> columns = memoryOwnerColumns(Output::Window, heap.owners, OwnerBy::Site);
  CardTable table = cardTableOf(columns, {84, 56});
  std::vector<MemoryOwner> owners = heap.atPeak;
  if (heap.untrackedBytes > 0) owners.insert(owners.begin(), {untrackedTitleOf(heap.owners), heap.untrackedBytes});
  const Evidence evidence{.place = Evidence::Place::Memory, .query = placeInMemory(heap.heap, heap.peak)};
  for (const MemoryOwner& owner : topOf(owners, kMostRows))
    table.rows.push_back(
        {.cells = cellsOf(columns, owner), .action = [evidence](ViewState& state) { state.show(evidence); }});
  return tableCard("Alive at the peak of " + qt(formatBytes(static_cast<double>(heap.peakBytes))),
                   lineOf(heap.name) + (heap.estimated ? ", estimated" : ""), std::move(table));
}

}  // namespace opscope
