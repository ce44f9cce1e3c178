#include "model/digest/compare/run_lengths.h"

#include <algorithm>

namespace opscope {
namespace {

bool isOpInAll(const MatchedItem& row) {
  return std::ranges::all_of(
      row, [](const RunItem* item) { return item != nullptr && item->kind == RunItem::Kind::Op && item->calls > 0; });
}

double callsIn(const RunItem* item) { return item->calls.value_or(1); }

// That of the ops with most of the time, if a third of the repeated ops agree; else the median. One op that is called
// more often is no longer run.
double lengthRatio(std::vector<MatchedItem> rows, size_t run) {
  const auto ratioOf = [run](const MatchedItem& row) { return callsIn(row[run]) / callsIn(row[0]); };
  const auto repeats = [run](const MatchedItem& row) { return callsIn(row[0]) + callsIn(row[run]) > 2; };
  const auto timeOf = [run](const MatchedItem& row) { return row[0]->value + row[run]->value; };
  if (std::ranges::none_of(rows, repeats)) return 1;
  std::erase_if(rows, std::not_fn(repeats));
  std::ranges::sort(rows, {}, ratioOf);
  double rest = 0;
  for (const MatchedItem& row : rows) rest += timeOf(row) / 2;
  size_t middle = 0;
  for (; middle + 1 < rows.size() && rest > timeOf(rows[middle]); ++middle) rest -= timeOf(rows[middle]);
  const double byTime = ratioOf(rows[middle]);
  const auto agreeing =
      std::ranges::count_if(rows, [&](const MatchedItem& row) { return std::abs((ratioOf(row) / byTime) - 1) < 0.1; });
  if (agreeing >= 2 && agreeing * 3 >= std::ssize(rows)) return byTime;
  return std::clamp(1.0, ratioOf(rows[(rows.size() - 1) / 2]), ratioOf(rows[rows.size() / 2]));
}

}  // namespace

std::optional<std::vector<double>> lengthsFromCalls(const std::vector<MatchedItem>& rows) {
  std::vector<MatchedItem> shared;
  std::ranges::copy_if(rows, std::back_inserter(shared), isOpInAll);
  if (shared.empty()) return std::nullopt;
  std::ranges::sort(shared, {}, [](const MatchedItem& row) { return callsIn(row[0]); });
  const double typical = callsIn(shared[(shared.size() - 1) / 2][0]);
  std::vector<double> lengths(shared[0].size());
  for (size_t run = 0; run < lengths.size(); ++run) lengths[run] = typical * lengthRatio(shared, run);
  return lengths;
}

void scaleFixedOps(const std::vector<MatchedItem>& rows, const std::vector<double>& lengths,
                   std::span<std::vector<RunItem>> runs) {
  for (const MatchedItem& row : rows) {
    if (!isOpInAll(row) || std::ranges::count(row, callsIn(row[0]), callsIn) != std::ssize(row)) continue;
    for (size_t run = 0; run < runs.size(); ++run) {
      RunItem& item = runs[run][static_cast<size_t>(row[run] - runs[run].data())];
      const double factor = lengths[run] / lengths[0];
      item.value *= factor;
      item.calls = callsIn(&item) * factor;
      item.variance *= factor * factor;
    }
  }
}

}  // namespace opscope
