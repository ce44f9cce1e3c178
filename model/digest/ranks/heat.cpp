#include "model/digest/ranks/heat.h"

#include <algorithm>
#include <numeric>

namespace opscope {

EnumNames<Heat> namesOf(Heat /*any*/) {
  using enum Heat;
  static constexpr auto kNames = std::to_array<EnumName<Heat>>(
      {{Late, "late", "Lateness"}, {Waited, "waited", "Waiting"}, {StepTime, "step-time", "Step time"}});
  return kNames;
}

Heat firstHeatOf(const Run& run) { return run.matchedCollectives > 0 ? Heat::Late : Heat::StepTime; }

std::optional<double> heatOf(const Run& run, Heat heat, size_t rank, size_t column) {
  const RankResult::Cell& cell = run.results[rank].cells[column];
  if (cell.step < 0) return std::nullopt;
  if (heat == Heat::StepTime) return run.ranks[rank].steps[static_cast<size_t>(cell.step)].ns;
  if (run.results[rank].matchedSteps == 0) return std::nullopt;
  return heat == Heat::Late ? cell.lateNs : cell.waitedNs;
}

HeatGrid heatGridOf(const Run& run, Heat heat, size_t mostRows, size_t mostColumns) {
  HeatGrid grid{std::min(run.ranks.size(), mostRows), std::min(run.columns.size(), mostColumns)};
  grid.cells.resize(grid.rows * grid.columns);
  grid.highestNs = heat == Heat::StepTime ? 0 : medianStepOf(run) / 10;
  for (size_t rank = 0; rank < run.ranks.size(); ++rank) {
    const size_t row = rank * grid.rows / run.ranks.size();
    for (size_t column = 0; column < run.columns.size(); ++column) {
      HeatCell& cell = grid.cells[(row * grid.columns) + (column * grid.columns / run.columns.size())];
      const std::optional<double> ns = heatOf(run, heat, rank, column);
      if (ns > cell.ns) cell = {rank, column, ns};
      grid.highestNs = std::max(grid.highestNs, ns.value_or(0));
    }
  }
  return grid;
}

std::vector<size_t> listedRanks(const Run& run, size_t few) {
  std::vector<size_t> indices(run.ranks.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (indices.size() > few) {
    std::ranges::stable_sort(indices, std::greater(), [&](size_t index) {
      return std::pair(run.results[index].lateNs, run.results[index].medianStepNs);
    });
  }
  return indices;
}

double medianStepOf(const Run& run) {
  std::vector<double> steps(run.results.size());
  std::ranges::transform(run.results, steps.begin(), &RankResult::medianStepNs);
  return medianOf(std::move(steps));
}

}  // namespace opscope
