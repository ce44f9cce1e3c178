#include "model/digest/compare/jobs.h"

#include <algorithm>
#include <utility>

#include "model/digest/compare/matching.h"

namespace opscope {

RunItems meanOfRanks(std::vector<RunItems> ranks) {
  if (ranks.size() == 1) return std::move(ranks[0]);
  RunItems mean{.units = ranks[0].units, .basis = ranks[0].basis};
  std::vector<std::vector<RunItem>> items;
  for (RunItems& rank : ranks) {
    if (!rank.units) mean.units.reset();
    mean.stepNs = std::max(mean.stepNs, rank.stepNs);
    items.push_back(std::move(rank.items));
  }
  for (const MatchedItem& row : matchItems(items)) {
    RunItem sum = **std::ranges::find_if(row, [](const RunItem* item) { return item != nullptr; });
    sum.value = sum.variance = 0;
    sum.lengths = {};
    if (sum.calls) sum.calls = 0;
    for (size_t rank = 0; rank < row.size(); ++rank) {
      if (row[rank] == nullptr) continue;
      const RunItem& item = *row[rank];
      const double weight =
          (item.extensive && mean.units ? *mean.units / *ranks[rank].units : 1) / static_cast<double>(row.size());
      sum.value += item.value * weight;
      sum.variance += item.variance * weight;
      if (sum.calls) *sum.calls += item.calls.value_or(0) * weight;
      if (item.nsPerTick == sum.nsPerTick) sum.lengths += item.lengths;
    }
    mean.items.push_back(std::move(sum));
  }
  return mean;
}

}  // namespace opscope
