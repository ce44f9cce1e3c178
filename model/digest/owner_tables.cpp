#include "model/digest/owner_tables.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "model/analysis/ops/grouping.h"
#include "model/analysis/steps/step_summary.h"
#include "model/base/cancellation.h"
#include "model/base/parallel.h"

namespace opscope {
namespace {

struct SliceInStep {
  SliceId slice;
  int32_t steadyStep;  // -1 for none.
};

// In order of their steps.
std::vector<SliceInStep> workOf(const Profile& profile, Section section) {
  const std::vector<StepTimes::Kind> kinds = stepKindsOf(profile.steps);
  StepFinder finder(profile);
  std::vector<SliceInStep> work;
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice) {
    if (profile.opOf(slice).section != section || !profile.backlog.of(slice).empty()) continue;
    const int32_t step = profile.steps.empty() ? -1 : stepOf(profile, finder, slice);
    work.push_back({slice, step >= 0 && kinds[static_cast<size_t>(step)] == StepTimes::Kind::Steady ? step : -1});
  }
  std::ranges::stable_sort(work, {}, &SliceInStep::steadyStep);
  return work;
}

class TableMaker {
 public:
  TableMaker(const Profile& profile, GroupBy by)
      : profile_(profile),
        table_{by},
        grouper_(profile, by == GroupBy::Operator ? GroupBy::OperatorShape : by),
        operators_(profile, Lineage::Route::Callers,
                   [this](const Call& call, uint32_t outer) { return rowOfOperator(call, outer); }) {}

  OwnerTable make(std::span<const SliceInStep> work) && {
    for (const auto [slice, step] : work) {
      stopIfCancelled(slice);
      const uint32_t id = rowOf(slice);
      const Ticks self = profile_.slices.self[slice];
      Running& running = running_[id];
      running.byClass[static_cast<size_t>(profile_.opOf(slice).opClass)] += static_cast<double>(self);
      if (running.step != step) endStep(id);
      running.step = step;
      running.sum = {running.sum.calls + 1, std::min(running.sum.self + self, kMostTicks)};
    }
    for (uint32_t id = 0; id < running_.size(); ++id) {
      endStep(id);
      const auto& times = running_[id].byClass;
      table_.rows[id].opClass = kOpClasses[static_cast<size_t>(std::ranges::max_element(times) - times.begin())];
    }
    return std::move(table_);
  }

 private:
  struct Running {
    int32_t step = -1;
    OwnerTable::Sum sum;  // In that step.
    std::array<double, kOpClasses.size()> byClass{};
  };

  uint32_t add(OwnerTable::Row row) {
    table_.rows.push_back(std::move(row));
    running_.emplace_back();
    return static_cast<uint32_t>(running_.size() - 1);
  }

  uint32_t rowOfOperator(const Call& call, uint32_t outer) {
    const Op& op = profile_.ops[call.op];
    if (op.kind != OpKind::Operator || !op.origin().frameworkOp.empty() || !op.origin().program.empty()) return outer;
    const auto [entry, isNew] = rowsOfOperators_.try_emplace({outer, profile_.identityOf(call.op), call.shape});
    if (isNew)
      entry->second = add({.name = op.name,
                           .detail = profile_.shapes[call.shape],
                           .outer = outer == Lineage::kNone ? std::nullopt : std::optional(outer),
                           .owned = true});
    return entry->second;
  }

  uint32_t rowOf(SliceId slice) {
    if (const uint32_t row = table_.by == GroupBy::Operator ? operators_.of(slice) : Lineage::kNone;
        row != Lineage::kNone)
      return row;
    const uint32_t id = grouper_.groupOf(slice);
    if (id < rowsOfGroups_.size()) return rowsOfGroups_[id];
    const Grouper::Group& group = grouper_.groups()[id];
    const bool isLine = table_.by == GroupBy::Source && group.owner;
    return rowsOfGroups_.emplace_back(
        add({.name = group.name,
             .detail = isLine ? profile_.ops[*group.owner].origin().function : group.shape,
             .owned = group.owned}));
  }

  void endStep(uint32_t id) {
    const OwnerTable::Sum sum = std::exchange(running_[id].sum, {});
    const auto addTo = [&](OwnerTable::Sum& to, double squares) {
      to = {to.calls + sum.calls, std::min(to.self + sum.self, kMostTicks), to.squares + squares};
    };
    OwnerTable::Row& row = table_.rows[id];
    addTo(row.whole, 0);
    if (running_[id].step >= 0)
      addTo(row.steady[profile_.steps[static_cast<size_t>(running_[id].step)].batch.phase],
            std::pow(static_cast<double>(sum.self), 2));
  }

  const Profile& profile_;
  OwnerTable table_;
  Grouper grouper_;
  Lineage operators_;
  std::vector<Running> running_;  // By row.
  std::vector<uint32_t> rowsOfGroups_;
  absl::flat_hash_map<std::tuple<uint32_t, OpId, ShapeId>, uint32_t> rowsOfOperators_;
};

}  // namespace

const OwnerTable* OwnerTables::find(GroupBy by) const {
  const auto found = std::ranges::find(tables, by == GroupBy::Shape ? GroupBy::Operator : by, &OwnerTable::by);
  if (found == tables.end()) return nullptr;
  const auto hasShapes = [](const OwnerTable::Row& row) { return !row.detail.empty(); };
  return by != GroupBy::Shape || std::ranges::any_of(found->rows, hasShapes) ? &*found : nullptr;
}

OwnerTables ownerTablesOf(const Profile& profile) {
  OwnerTables owners{.section = profile.sections.contains(Section::DeviceOps) ? Section::DeviceOps : Section::HostOps};
  const std::vector<SliceInStep> work = workOf(profile, owners.section);
  for (const GroupBy by : kOwnerGroupings) {
    const bool recorded = by == GroupBy::Operator || isUseful(by == GroupBy::Layer ? GroupBy::Module : by, profile);
    if (by != GroupBy::Shape && recorded) owners.tables.push_back({by});
  }
  parallelFor(owners.tables.size(),
              [&](size_t index) { owners.tables[index] = TableMaker(profile, owners.tables[index].by).make(work); });
  std::erase_if(owners.tables, [](const OwnerTable& table) {
    return std::ranges::none_of(table.rows,
                                [](const OwnerTable::Row& row) { return row.owned && row.whole.calls > 0; });
  });
  return owners;
}

}  // namespace opscope
