#include "views/pages/metrics/memory_card.h"

#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/cards/table_card.h"
#include "views/state/view_state.h"

namespace opscope {

Card memoryPeakCard(const Profile& profile, const MemoryPeak& peak) {
  constexpr size_t kMostRunning = 3;
  constexpr size_t kMostRows = 7;
  CardTable table{.nameTitle = lineOf(profile.series[peak.series].name), .columns = {{"Added", 84}}};
  if (peak.growth.empty()) table.columns.clear();
  const auto add = [&](const MemoryPeak::Call& call, const QString& note, const QString& bytes,
                       const QString& explanation) {
    CardTable::Row& row = table.rows.emplace_back(CardTable::Row{.cells = {"Outside any op", bytes}, .note = note});
    if (!call.op) return;
    row.cells[0] = labelOf(profile, profile.ops[*call.op].label());
    row.swatch = profile.ops[*call.op].opClass;
    row.hover = {row.cells[0], row.swatch, {explanation}};
    row.action = [slice = call.slice](ViewState& state) { state.show({.slice = slice}); };
  };
  for (const MemoryPeak::Call& call : std::span(peak.running).first(std::min(peak.running.size(), kMostRunning))) {
    add(call, "running then", {}, "It was running at the peak");
  }
  for (const MemoryPeak::Call& growth :
       std::span(peak.growth).first(std::min(peak.growth.size(), kMostRows - table.rows.size()))) {
    add(growth, {}, qt(formatBytes(growth.bytes)), "The part of the rise to the peak that came during its calls");
  }
  if (table.rows.empty()) table.rows.push_back({.cells = {"No op was running"}});
  const QString capacity = peak.capacity ? " of " + qt(formatBytes(*peak.capacity)) : QString();
  return tableCard("Peak memory: " + qt(formatBytes(peak.peak.value)) + capacity,
                   "at " + qt(formatDuration(profile.clock.toNs(peak.peak.time))), std::move(table));
}

}  // namespace opscope
