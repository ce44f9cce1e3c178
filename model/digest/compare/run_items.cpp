#include "model/digest/compare/run_items.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/analysis/series/report_tables.h"
#include "model/text/names.h"

namespace opscope {
namespace {

using Kind = RunItem::Kind;

// A compiler numbers its ops afresh, so its "fusion.3" may be another op now. The name alone is the last resort.
std::array<std::string, RunItem::kKeys> keysOf(const Op& op, bool recurs) {
  const OpOrigin& origin = op.origin();
  const std::string name = stableName(origin.plainSymbol.empty() ? op.name : origin.plainSymbol);
  const std::string bare = withoutSerialNumber(name);
  const std::string place = fmt::format("{}\n{}\n", idOf(op.section), stableName(origin.program));
  // A graph's node may have a type in one report and a guess at it in the other.
  const std::string exact = recurs ? '\n' + op.name : "";  // A number that is there in every step is no step's number.
  if (origin.program.empty() && (origin.frameworkOp.empty() || bare == name)) {
    const bool generated =
        bare != name && (op.side == Side::Device || !origin.shape.empty()) && origin.inputShapes.empty();
    return {place + name + '\n' + op.category + exact, place + name + '\n' + op.category, generated ? place + bare : "",
            "", place + name};
  }
  const std::string source =
      fmt::format("{}{}\n{}\n", place, op.category, origin.frameworkOp.empty() ? bare : origin.frameworkOp);
  return {source + origin.shape + '\n' + name + exact, source + origin.shape + '\n' + name, source + origin.shape,
          source + name, place + op.category + '\n' + name};
}

class OpItems {
 public:
  explicit OpItems(const Digest& digest) : digest_(digest), itemOfOp_(digest.totals.ops.size(), kNone) {
    const Profile& profile = digest.totals;
    absl::flat_hash_map<std::string, size_t> known;
    for (const Aggregate& one : profile.aggregates) {
      const Op& op = profile.ops[profile.identityOf(one.op)];
      if (!profile.mainSections.contains(op.section) && op.section != Section::FrameworkOps) continue;
      auto keys =
          keysOf(op, profile.stepSource == StepSource::Markers ? digest.steps.ops[one.op].size() > 1 : one.count > 1);
      const auto [entry, isNew] = known.try_emplace(keys[0], items_.size());
      const std::string note = op.origin().frameworkOp.empty() ? templateHint(op.name) : op.origin().frameworkOp;
      if (isNew)
        items_.push_back({Kind::Op, op.name, note, Unit::Nanoseconds, op.opClass, op.section, std::move(keys)});
      RunItem& item = items_[itemOfOp_[one.op] = entry->second];
      item.nsPerTick = profile.clock.toNs(1);
      item.value += profile.clock.toNs(one.self);
      if (profile.clock.kind != Clock::Kind::Samples)
        item.calls = item.calls.value_or(0) + static_cast<double>(one.count);
      if (one.lengths) item.lengths += *one.lengths;
    }
    for (RunItem& item : items_) {
      const double totalNs = item.lengths.mean * static_cast<double>(item.lengths.calls) * item.nsPerTick;
      if (totalNs > 0)
        item.variance = item.lengths.squaredDeviations * std::pow(item.nsPerTick * item.value / totalNs, 2);
    }
  }

  void keepWithin(const CountedSteps& steps) {
    std::vector<std::map<uint32_t, double>> bySteps(items_.size());
    for (RunItem& item : items_) item.calls = 0;
    const auto add = [&](OpId op, const StepSummary::OpInStep& one) {
      if (itemOfOp_[op] == kNone || steps.weights[one.step] == 0) return;
      bySteps[itemOfOp_[op]][one.step] += digest_.totals.clock.toNs(one.self);
      *items_[itemOfOp_[op]].calls += static_cast<double>(one.calls) * steps.weights[one.step];
    };
    for (OpId op = 0; op < itemOfOp_.size(); ++op) {
      for (const StepSummary::OpInStep& one : digest_.steps.ops[op]) add(op, one);
    }
    for (const auto& [op, during] : digest_.steps.backlog) {
      if (steps.withBacklog) add(op, during);
    }
    for (size_t index = 0; index < items_.size(); ++index) {
      RunItem& item = items_[index];
      double squares = 0;
      item.value = 0;
      for (const auto& [step, ns] : bySteps[index]) {
        item.value += ns * steps.weights[step];
        squares += ns * ns * steps.weights[step];
      }
      item.variance = std::max(squares - (item.value * item.value / steps.count), 0.0);
    }
    std::erase_if(items_, [](const RunItem& item) { return item.calls == 0; });
  }

  std::vector<RunItem> take() && { return std::move(items_); }

 private:
  static constexpr size_t kNone = SIZE_MAX;

  const Digest& digest_;
  std::vector<RunItem> items_;
  std::vector<size_t> itemOfOp_;
};

RunItem& addNamed(std::vector<RunItem>& items, Kind kind, const std::string& name, Unit unit, double value) {
  // torch_xla renamed its transfers' metrics in 2023.
  std::string key = name;
  if (const size_t at = key.find("Server"); kind == Kind::Metric && at != std::string::npos)
    key.replace(at, 6, "Device");
  return items.emplace_back(RunItem{.kind = kind,
                                    .name = name,
                                    .unit = unit,
                                    .keys = {fmt::format("{}\n{}", static_cast<int>(kind), key)},
                                    .value = value});
}

void addFigures(const Digest& digest, RunItems& run) {
  const Profile& profile = digest.totals;
  const Summary& summary = digest.summary;
  for (const Distribution& metric : profile.report.distributions) {
    if (metric.accumulator)
      addNamed(run.items, Kind::Metric, metric.name, metric.unit, metric.accumulator->value).calls =
          metric.totalSamples;
  }
  for (const Counter& counter : profile.report.counters)
    addNamed(run.items, Kind::Counter, counter.name, Unit::Count, static_cast<double>(counter.value));
  absl::flat_hash_set<std::string> names;
  for (const RunItem& item : run.items) names.insert(item.name);
  for (const MemoryPeak& peak : summary.memory) {
    const std::string name = "Peak of " + profile.series[peak.series].name;
    if (names.insert(name).second)
      addNamed(run.items, Kind::Memory, name, Unit::Bytes, peak.peak.value).extensive = false;
  }
  for (const HeapSummary& heap : summary.heaps) {
    if (heap.owners != Heap::Owners::ByStack) continue;
    const auto add = [&](const std::string& name, int64_t bytes) {
      addNamed(run.items, Kind::Memory, name, Unit::Bytes, static_cast<double>(bytes)).extensive = false;
    };
    if (summary.memory.empty()) add(fmt::format("Peak of {} memory allocated", heap.name), heap.peakBytes);
    for (const MemoryOwner& site : heap.atPeak)
      add(fmt::format("{} at the peak of {}", ownerTitleOf(heap.owners, site.name), heap.name), site.bytes);
    for (const MemoryOwner& site : heap.atDump)
      add(fmt::format("{} at the dump of {}", ownerTitleOf(heap.owners, site.name), heap.name), site.bytes);
  }
  for (const Total& total : profile.totals) {
    if (total.unit == Unit::Bytes && total.value != 0)
      addNamed(run.items, Kind::Memory, total.name, total.unit, total.value).extensive = false;
  }
  for (const SeriesSummary& one : summary.series) {
    const Series& series = *one.series;
    const bool isLevel = series.semantic == Semantic::Instant || series.semantic == Semantic::Average;
    const std::string name = "Mean of " + series.name;
    if (!isLevel || series.plotHint == PlotHint::Memory || !names.insert(name).second) continue;
    addNamed(run.items, Kind::Metric, name, series.unit, one.mean).extensive = false;
  }
}

}  // namespace

EnumNames<Basis> namesOf(Basis /*any*/) {
  using enum Basis;
  static constexpr auto kNames =
      std::to_array<EnumName<Basis>>({{Step, "step"}, {Execution, "execution"}, {Call, "call"}, {Run, "run"}});
  return kNames;
}

EnumNames<RunItem::Kind> namesOf(RunItem::Kind /*any*/) {
  using enum RunItem::Kind;
  static constexpr auto kNames = std::to_array<EnumName<RunItem::Kind>>(
      {{Op, "op"}, {Class, "class"}, {Metric, "metric"}, {Counter, "counter"}, {Memory, "memory"}});
  return kNames;
}

RunItems itemsOf(const Digest& digest, const std::optional<CountedSteps>& steps) {
  const Summary& summary = digest.summary;
  RunItems run;
  const auto countIn = [&](Basis basis, int64_t units) {
    if (!run.units && units > 0) std::tie(run.basis, run.units) = std::pair(basis, static_cast<double>(units));
  };
  OpItems ops(digest);
  if (steps) {
    ops.keepWithin(*steps);
    run = {.units = steps->count, .basis = Basis::Step, .stepNs = steps->meanNs};
  }
  countIn(Basis::Step, stepsOf(digest.totals.report));
  countIn(Basis::Execution, summary.threads.threads.empty() ? digest.totals.executions : 1);
  run.items = std::move(ops).take();
  addFigures(digest, run);
  return run;
}

std::vector<RunItem> classItemsOf(const std::vector<RunItem>& items) {
  Section first = Section::Untimed;  // Host and device time are never added.
  for (const RunItem& item : items) first = item.kind == Kind::Op ? std::min(first, item.section) : first;
  std::vector<RunItem> classes;
  for (const OpClass opClass : kOpClasses) {
    RunItem sum{.kind = Kind::Class,
                .name = std::string(idOf(opClass)),
                .opClass = opClass,
                .section = first,
                .keys = {std::string(idOf(opClass))}};
    for (const RunItem& item : items) {
      if (item.kind != Kind::Op || item.section != first || item.opClass != opClass) continue;
      sum.value += item.value;
      sum.variance += item.variance;
    }
    if (sum.value > 0) classes.push_back(std::move(sum));
  }
  return classes;
}

}  // namespace opscope
