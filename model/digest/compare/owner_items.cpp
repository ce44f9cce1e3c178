#include "model/digest/compare/owner_items.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <tuple>

#include "model/base/errors.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Row = OwnerTable::Row;

// By row: that which it counts towards.
std::vector<const Row*> holdersOf(const OwnerTable& table, const absl::flat_hash_set<std::string>& shared) {
  std::vector<const Row*> holders;
  holders.reserve(table.rows.size());
  for (const Row& row : table.rows) {
    const bool defers = row.outer && !shared.contains(row.name) && shared.contains(holders[*row.outer]->name);
    holders.push_back(defers ? holders[*row.outer] : &row);
  }
  return holders;
}

// Another machine has other folders, and an edit moves the lines.
std::array<std::string, RunItem::kKeys> keysOf(const Row& row, GroupBy by) {
  if (by == GroupBy::Shape) return {row.name + '\n' + row.detail};
  if (by == GroupBy::Annotation) return {row.name, stableName(row.name)};
  if (by != GroupBy::Source || !row.owned) return {row.name};
  const std::string place(afterLast(row.name, "/"));
  const auto inFunction = [&](std::string_view line) {
    return row.detail.empty() ? "" : fmt::format("{}\n{}", beforeLast(line, ":"), row.detail);
  };
  return {row.name, place + '\n' + row.detail, inFunction(row.name)};
}

}  // namespace

absl::Status requireOwners(std::span<const Digest* const> digests, GroupBy by) {
  const std::string title = lowered(titleOf(by == GroupBy::Layer ? GroupBy::Module : by));
  for (const Digest* digest : digests) {
    const std::string& file = digest->totals.file;
    if (!digest->owners) {
      return errorWithAdvice(
          fmt::format("{} is {}, which lacks the time by {}", file,
                      digest->timedByMarkers ? "a digest of version 1" : "an older digest", idOf(by)),
          "Make the digest again from its trace.");
    }
    if (digest->owners->section != digests[0]->owners->section)
      return errorWithAdvice("only one of the runs has device work, and that is never held against the host's time",
                             "Compare them without a grouping.");
    if (digest->owners->find(by) == nullptr) {
      return errorWithAdvice(
          fmt::format("{} records no {} for its work", file, by == GroupBy::Shape ? "shapes" : title),
          "PyTorch records shapes with record_shapes=True, and modules and lines with with_stack=True. A graph's "
          "replay needs its capture.");
    }
  }
  return absl::OkStatus();
}

absl::flat_hash_set<std::string> sharedOperatorsOf(std::span<const Digest* const> digests) {
  absl::flat_hash_set<std::string> shared;
  for (size_t run = 0; run < digests.size(); ++run) {
    absl::flat_hash_set<std::string> own;
    for (const Op& op : digests[run]->totals.ops) {
      if (op.kind == OpKind::Operator && (run == 0 || shared.contains(op.name))) own.insert(op.name);
    }
    shared = std::move(own);
  }
  return shared;
}

std::vector<RunItem> ownerItemsOf(const Digest& digest, const std::optional<CountedSteps>& steps, GroupBy by,
                                  const absl::flat_hash_set<std::string>& shared) {
  std::map<StepPhase, double> weights;  // All counted steps of a phase have the same.
  for (size_t step = 0; steps && step < steps->weights.size(); ++step) {
    if (steps->weights[step] > 0) weights[digest.totals.steps[step].batch.phase] = steps->weights[step];
  }
  const OwnerTable& table = *digest.owners->find(by);
  const std::vector<const Row*> holders = holdersOf(table, shared);
  const double nsPerTick = digest.totals.clock.toNs(1);

  std::vector<RunItem> items;
  std::vector<double> largestParts;
  absl::flat_hash_map<std::string, size_t> known;
  for (size_t index = 0; index < table.rows.size(); ++index) {
    const Row& row = table.rows[index];
    double calls = steps ? 0 : static_cast<double>(row.whole.calls);
    double ns = steps ? 0 : static_cast<double>(row.whole.self) * nsPerTick;
    double squares = 0;
    for (const auto& [phase, sum] : row.steady) {
      calls += static_cast<double>(sum.calls) * weights[phase];
      ns += static_cast<double>(sum.self) * nsPerTick * weights[phase];
      squares += sum.squares * nsPerTick * nsPerTick * weights[phase];
    }
    if (calls == 0) continue;

    const Row& holder = *holders[index];
    auto keys = keysOf(holder, by);
    const auto [entry, isNew] = known.try_emplace(keys[0], items.size());
    if (isNew)
      items.push_back({.name = holder.name,
                       .note = by == GroupBy::Operator ? "" : holder.detail,
                       .section = digest.owners->section,
                       .keys = std::move(keys),
                       .calls = 0});
    largestParts.resize(items.size());
    RunItem& item = items[entry->second];
    if (ns >= largestParts[entry->second])
      std::tie(largestParts[entry->second], item.opClass) = std::pair(ns, row.opClass);
    item.value += ns;
    *item.calls += calls;
    // The parts of one owner rise and fall together at worst, so their deviations are added.
    if (steps)
      item.variance =
          std::pow(std::sqrt(item.variance) + std::sqrt(std::max(squares - (ns * ns / steps->count), 0.0)), 2);
  }
  return items;
}

}  // namespace opscope
