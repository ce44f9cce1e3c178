#include "model/analysis/steps/step_anatomy.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "model/base/cancellation.h"
#include "model/derive/graphs/repeats.h"
#include "model/producers/serving.h"

namespace opscope {
namespace {

void addRows(const Profile& profile, std::vector<OpRow> rows, FoldedStep& step) {
  for (OpRow& row : rows) {
    const int64_t layers = row.owner ? profile.ops[*row.owner].origin().layers : 1;
    step.parts.push_back({.row = std::move(row), .times = std::max<int64_t>(layers, 1)});
  }
}

bool foldByModules(const Profile& profile, std::span<const SliceId> work, FoldedStep& step) {
  if (!isUseful(GroupBy::Layer, profile)) return false;
  std::vector<OpRow> rows = statisticsOfCalls(profile, work, GroupBy::Layer);
  double inLayersNs = 0;
  for (const OpRow& row : rows) inLayersNs += row.owner && profile.ops[*row.owner].origin().layers > 1 ? row.selfNs : 0;
  // A compiled model has modules only around its layers.
  constexpr double kLeastShare = 0.25;
  if (inLayersNs < kLeastShare * step.ns) return false;
  step.basis = FoldedStep::Basis::Modules;
  addRows(profile, std::move(rows), step);
  return true;
}

bool foldByRepeats(const Profile& profile, std::vector<SliceId> work, FoldedStep& step) {
  if (step.section != Section::DeviceOps) return false;
  std::ranges::stable_sort(work, {}, [&](SliceId slice) { return profile.slices.start[slice]; });
  std::vector<uint32_t> names(work.size());
  std::ranges::transform(work, names.begin(),
                         [&](SliceId slice) { return profile.identityOf(profile.slices.op[slice]); });
  const std::optional<Repeats> repeats = repeatsIn(names);
  if (!repeats) return false;
  step.basis = FoldedStep::Basis::Repeats;
  step.repeats = static_cast<int64_t>(repeats->count);
  Attribution operators(profile, GroupBy::Operator);
  for (size_t place = repeats->first; place < repeats->first + repeats->period; ++place) {
    const Op& op = profile.opOf(work[place]);
    OpRow row{.name = op.name,
              .section = op.section,
              .side = op.side,
              .op = profile.slices.op[work[place]],
              .count = step.repeats};
    for (size_t turn = 0; turn < repeats->count; ++turn)
      row.selfNs += profile.clock.toNs(profile.slices.self[work[place + (turn * repeats->period)]]);
    row.selfByClassNs[static_cast<size_t>(op.opClass)] = row.totalNs = row.selfNs;
    const Owner owner = operators.of(work[place]);
    step.parts.push_back(
        {std::move(row), std::string(owner.op == Owner::kNoOp ? "" : operators.nameOf(owner)), step.repeats});
  }
  return true;
}

// Of `count` values, of which those that are not given are 0.
double medianWithZeros(std::vector<double> values, size_t count) {
  if (values.size() * 2 < count || count == 0) return 0;
  values.resize(count);
  return medianOf(std::move(values));
}

}  // namespace

FoldedStep foldedStep(const Profile& profile, const Step& step) {
  const std::vector<Section> sections = sectionsOf(profile);
  FoldedStep folded{.section = sections.empty() ? Section::HostOps : sections[0]};
  std::vector<SliceId> work;
  ScopedSlices(profile, scopeOf(step)).forEach([&](SliceId slice) {
    // What the host began earlier and is still inside, such as the training loop, is no work of the step.
    const bool around = profile.opOf(slice).side == Side::Host &&
                        (profile.slices.start[slice] < step.range.begin || profile.slices.end(slice) > step.range.end);
    if (profile.opOf(slice).section != folded.section || around) return;
    work.push_back(slice);
    folded.ns += profile.clock.toNs(profile.slices.self[slice]);
  });
  if (!foldByModules(profile, work, folded) && !foldByRepeats(profile, work, folded))
    addRows(profile, statisticsOfCalls(profile, work, GroupBy::Name), folded);
  return folded;
}

StepAgainstMedian stepAgainstMedian(const Profile& profile, const OpsByStep& ops, const StepReport& report,
                                    const Step& step) {
  StepAgainstMedian result;
  const auto indexOf = [&](const Step& one) { return static_cast<uint32_t>(&one - profile.steps.data()); };
  std::vector<bool> isPeer(profile.steps.size());
  for (const StepTimes& one : report.steps)
    isPeer[indexOf(*one.step)] = one.kind == StepTimes::Kind::Steady && one.step->batch.phase == step.batch.phase;
  result.peers = std::ranges::count(isPeer, true);
  if (result.peers == 0) return result;

  std::map<OpId, std::vector<OpId>> variants;
  for (OpId op = 0; op < ops.size(); ++op) {
    // A server names each step's annotation after its batch, so it would differ from every median.
    if (!ops[op].empty() && profile.ops[op].section != Section::DeviceSpans && !batchOfAnnotation(profile.ops[op]))
      variants[profile.identityOf(op)].push_back(op);
  }
  std::vector<StepSummary::OpInStep> sums(profile.steps.size());
  for (const auto& [identity, members] : variants) {
    stopIfCancelled();
    std::vector<uint32_t> ranIn;
    for (const OpId op : members) {
      for (const StepSummary::OpInStep& one : ops[op]) {
        if (sums[one.step].calls == 0) ranIn.push_back(one.step);
        sums[one.step] = {one.step, sums[one.step].calls + one.calls,
                          std::min(sums[one.step].self + one.self, kMostTicks)};
      }
    }
    OpAgainstMedian row{
        .op = identity, .ns = profile.clock.toNs(sums[indexOf(step)].self), .calls = sums[indexOf(step)].calls};
    std::vector<double> times;
    std::vector<double> calls;
    for (const uint32_t index : ranIn) {
      const StepSummary::OpInStep sum = std::exchange(sums[index], {});
      if (!isPeer[index]) continue;
      times.push_back(profile.clock.toNs(sum.self));
      calls.push_back(static_cast<double>(sum.calls));
    }
    row.medianNs = medianWithZeros(std::move(times), static_cast<size_t>(result.peers));
    row.medianCalls = medianWithZeros(std::move(calls), static_cast<size_t>(result.peers));
    if (row.addedNs() != 0) result.ops.push_back(row);
  }
  std::ranges::stable_sort(result.ops, std::greater(),
                           [](const OpAgainstMedian& row) { return std::abs(row.addedNs()); });
  return result;
}

}  // namespace opscope
