#include "model/analysis/ops/op_statistics.h"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <cmath>

#include "model/analysis/ops/launched_by_group.h"
#include "model/base/parallel.h"
#include "model/producers/xla/names.h"

namespace opscope {
namespace {

struct Sums {
  int64_t count = 0;
  absl::int128 total = 0;
  absl::int128 self = 0;
  absl::int128 whole = 0;  // The total, had no call been clipped.

  Sums& operator+=(const Sums& other) {
    count += other.count;
    total += other.total;
    self += other.self;
    whole += other.whole;
    return *this;
  }
};

double toNs(absl::int128 ticks, const Clock& clock) {
  return static_cast<double>(ticks) / static_cast<double>(clock.ticksPerNs);
}

// The wait for asynchronous work gives its rate at most. That says nothing once it is over the device's peak.
bool boundsItsRate(const Profile& profile, const Op& op, OpCost cost, double ns) {
  if (!xla::isAsyncEnd(op.category) || cost.flops > 0 || profile.devices.empty()) return false;
  return cost.bytes * 1e9 < profile.devices[0].peaks.bytesPerSecond.value_or(0) * ns;
}

Work timedWork(const OpCost& cost, double ns, bool estimated, bool onDevice) {
  Work work{.flops = cost.flops, .bytes = cost.bytes, .ns = ns, .estimated = estimated, .onDevice = onDevice};
  work.flopsByFormat[cost.format] = cost.flops;
  return work;
}

Work recordedWorkOf(const Profile& profile, const Op& op, int64_t count, double ns) {
  const auto calls = static_cast<double>(count);
  const OpCost cost{op.opClass == OpClass::Copy ? 0 : op.origin().cost->flops * calls, op.origin().cost->bytes * calls,
                    op.origin().cost->format};
  const bool onDevice = op.side == Side::Device;
  if ((xla::isAsyncHalf(op.category) || xla::isAsyncHalf(op.type)) && !boundsItsRate(profile, op, cost, ns))
    return {.onDevice = onDevice, .untimed = cost};
  return timedWork(cost, ns, op.origin().costIsEstimate, onDevice);
}

ScopedSlices inSections(const Profile& profile, const Scope& scope, EnumSet<Section> sections) {
  ScopedSlices scoped(profile, scope);
  for (OpId op = 0; op < profile.ops.size(); ++op) {
    if (!sections.contains(profile.ops[op].section)) scoped.excludeOp(op);
  }
  return scoped;
}

bool isRowOf(const Profile& profile, const OpRow& row, GroupBy by, const Grouper::Group& group, OpId op) {
  const bool byIdentity = hasOneOpInEachRow(by);
  return (!byIdentity || profile.identityOf(op) == profile.identityOf(row.op)) && group.section == row.section &&
         group.name == row.name && group.shape == row.shape;
}

// Sums each op's share of each group, and then folds those parts into rows.
class Tabulator {
 public:
  Tabulator(const Profile& profile, ScopedSlices scoped, const OpRequest& request)
      : profile_(profile),
        scoped_(std::move(scoped)),
        request_(request),
        rowIsOneOp_(hasOneOpInEachRow(request.by)),
        grouper_(profile, request.by),
        lastPartOfOp_(profile.ops.size(), kNone) {}

  std::vector<OpRow> run() {
    sumSlices();
    reserveLarge(rows_, grouper_.groups().size());
    rows_.resize(grouper_.groups().size());
    if (request_.withSpread) addSpreads();
    sumAggregates();
    sumReadings();
    sumEstimates();
    foldParts();
    if (request_.withLaunched) addLaunched();
    return takeInOrder();
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Part {
    uint32_t group;
    OpId op;
    Sums sums;
  };

  // Rows are large, so each is moved only once.
  std::vector<OpRow> takeInOrder() {
    std::vector<std::pair<double, OpRow*>> order;
    order.reserve(rows_.size());
    for (OpRow& row : rows_) order.emplace_back(-row.selfNs, &row);
    std::ranges::stable_sort(order, {},
                             [](const auto& one) { return std::tie(one.first, one.second->name, one.second->shape); });
    std::vector<OpRow> sorted;
    reserveLarge(sorted, rows_.size());
    for (const auto& one : order) sorted.push_back(std::move(*one.second));
    return sorted;
  }

  Sums& sumsOf(uint32_t group, OpId op) {
    uint32_t& last = lastPartOfOp_[op];
    if (last == kNone || parts_[last].group != group) {
      const auto [entry, isNew] = partIds_.try_emplace(std::pair(group, op), static_cast<uint32_t>(parts_.size()));
      if (isNew) parts_.push_back({group, op, {}});
      last = entry->second;
    }
    return parts_[last].sums;
  }

  Sums sumsOf(SliceId slice) const {
    const Ticks length = profile_.slices.length[slice];
    if (scoped_.mayClip(slice)) return {1, scoped_.partOf(slice).length(), scoped_.selfOf(slice), length};
    return {1, length, profile_.slices.self[slice], length};
  }

  // The sums are of integers, so they do not depend on how the slices are shared among threads.
  void sumSlices() {
    const Column<OpId>& ops = profile_.slices.op;
    if (grouper_.goesBySlice()) {
      scoped_.forEach([&](SliceId slice) { sumsOf(grouper_.groupOf(slice), ops[slice]) += sumsOf(slice); });
      return;
    }
    shares_ = scoped_.parts();
    sumsByShare_.resize(shares_.size());
    parallelFor(shares_.size(), [&](size_t share) {
      std::vector<Sums>& byOp = sumsByShare_[share];
      byOp.resize(profile_.ops.size());
      scoped_.forEach(shares_[share], [&](SliceId slice) { byOp[ops[slice]] += sumsOf(slice); });
    });
    for (OpId op = 0; op < profile_.ops.size(); ++op) {
      for (const std::vector<Sums>& byOp : sumsByShare_) {
        if (byOp[op].count > 0) sumsOf(grouper_.groupOfOp(op), op) += byOp[op];
      }
    }
  }

  // Group after group, from `starts`.
  Column<Ticks> gatherLengths(std::vector<size_t> starts) {
    const SliceColumns& slices = profile_.slices;
    Column<Ticks> lengths(starts.back());
    if (grouper_.goesBySlice()) {
      scoped_.forEach([&](SliceId slice) { lengths[starts[grouper_.groupOf(slice)]++] = slices.length[slice]; });
      return lengths;
    }
    std::vector<std::vector<size_t>> places(shares_.size(), std::vector<size_t>(profile_.ops.size()));
    for (const Part& part : parts_) {
      for (size_t share = 0; share < shares_.size(); ++share) {
        places[share][part.op] = starts[part.group];
        starts[part.group] += static_cast<size_t>(sumsByShare_[share][part.op].count);
      }
    }
    parallelFor(shares_.size(), [&](size_t share) {
      scoped_.forEach(shares_[share], [&, next = places[share].data()](SliceId slice) {
        lengths[next[slices.op[slice]]++] = slices.length[slice];
      });
    });
    return lengths;
  }

  void addSpreads() {
    std::vector<size_t> starts(rows_.size() + 1);
    for (const Part& part : parts_) starts[part.group + 1] += static_cast<size_t>(part.sums.count);
    for (size_t group = 0; group < rows_.size(); ++group) starts[group + 1] += starts[group];
    Column<Ticks> lengths = gatherLengths(starts);
    parallelFor(rows_.size(), [&](size_t group) {
      const Spread spread =
          spreadOf({lengths.begin() + starts[group], lengths.begin() + starts[group + 1]}, profile_.clock);
      rows_[group].spread = spread;
      rows_[group].minNs = spread.minNs;
    });
  }

  void sumAggregates() {
    absl::flat_hash_map<uint32_t, Sketch> sketches;
    for (const Aggregate& aggregate : profile_.aggregates) {
      if (!scoped_.includesAggregates() || !scoped_.passesOp(aggregate.op)) continue;
      const uint32_t group = grouper_.groupOfOp(aggregate.op);
      const bool isFirst = group == rows_.size();
      OpRow& row = isFirst ? rows_.emplace_back() : rows_[group];
      row.spread.reset();
      if (aggregate.shortest && (isFirst || row.minNs)) {
        const double shortest = profile_.clock.toNs(*aggregate.shortest);
        row.minNs = std::min(row.minNs.value_or(shortest), shortest);
      } else {
        row.minNs.reset();
      }
      sumsOf(group, aggregate.op) += {aggregate.count, aggregate.total, aggregate.self, aggregate.total};
      if (aggregate.lengths) sketches[group] += *aggregate.lengths;
      if (aggregate.estimate) row.work += workOf(*aggregate.estimate);
    }
    std::vector<int64_t> calls(rows_.size());
    for (const Part& part : parts_) calls[part.group] += part.sums.count;
    for (const auto& [group, sketch] : sketches) {
      if (sketch.calls > 0 && sketch.calls == calls[group]) rows_[group].spread = spreadOf(sketch, profile_.clock);
    }
  }

  void sumReadings() {
    if (profile_.measures.empty()) return;
    for (OpRow& row : rows_) row.measures.resize(profile_.measures.size());
    const auto add = [&](uint32_t group, MeasureId measure, int64_t calls, double value) {
      rows_[group].measures[measure].calls += calls;
      rows_[group].measures[measure].sum += value;
    };
    scoped_.forEachOf(profile_.readings, [&](const Reading& reading) {
      add(grouper_.groupOf(reading.slice), reading.measure, 1, reading.value);
    });
    for (const Aggregate& aggregate : profile_.aggregates) {
      if (!scoped_.includesAggregates() || !scoped_.passesOp(aggregate.op)) continue;
      for (const auto& [measure, value, calls] : aggregate.readings)
        add(grouper_.groupOfOp(aggregate.op), measure, calls.value_or(aggregate.count), value);
    }
  }

  Work workOf(const Estimate& one) const {
    return timedWork(one.cost, profile_.clock.toNs(one.time), true, one.onDevice);
  }

  void sumEstimates() {
    scoped_.forEachOf(profile_.estimates,
                      [&](const Estimate& one) { rows_[grouper_.groupOf(one.slice)].work += workOf(one); });
  }

  void addLaunched() {
    if (profile_.launches.empty() || std::ranges::count(rows_, Side::Host, &OpRow::side) == 0) return;
    const std::vector<Ticks> launched = launchedByGroup(
        profile_, scoped_, grouper_, isAttribution(request_.by) && !rowIsOneOp_ && request_.by != GroupBy::Argument);
    for (size_t group = 0; group < rows_.size(); ++group) {
      if (launched[group] > 0) rows_[group].launchedNs = profile_.clock.toNs(launched[group]);
    }
  }

  void foldParts() {
    std::ranges::stable_sort(parts_, std::greater(), [](const Part& part) { return part.sums.self; });
    std::vector<Sums> sums(rows_.size());
    for (const Part& part : parts_) {
      OpRow& row = rows_[part.group];
      const Op& op = profile_.ops[part.op];
      if (row.count == 0) {
        const Grouper::Group& group = grouper_.groups()[part.group];
        row.name = group.name;
        row.shape = group.shape;
        row.section = op.section;
        row.side = op.side;
        row.op = part.op;
        row.owned = group.owned;
        row.owner = group.owner;
      }
      const OpOrigin& first = profile_.ops[row.op].origin();
      row.oneOrigin = row.oneOrigin && op.origin().source == first.source && op.origin().kernelFile == first.kernelFile;
      row.oneClass = row.oneClass && op.opClass == profile_.ops[row.op].opClass;
      row.oneCategory = row.oneCategory && op.category == profile_.ops[row.op].category;
      row.selfByClassNs[static_cast<size_t>(op.opClass)] += toNs(part.sums.self, profile_.clock);
      row.count += part.sums.count;
      // The cost of a loop includes that of its body.
      if (op.origin().cost && (rowIsOneOp_ || !op.traits.contains(Trait::HasInnerOps)))
        row.work += recordedWorkOf(profile_, op, part.sums.count, toNs(part.sums.whole, profile_.clock));
      row.totalNs = toNs(sums[part.group].total += part.sums.total, profile_.clock);
      row.selfNs = toNs(sums[part.group].self += part.sums.self, profile_.clock);
    }
  }

  const Profile& profile_;
  ScopedSlices scoped_;
  OpRequest request_;
  bool rowIsOneOp_;
  Grouper grouper_;
  std::vector<std::vector<SliceRange>> shares_;
  std::vector<std::vector<Sums>> sumsByShare_;  // And then by op.
  std::vector<Part> parts_;
  absl::flat_hash_map<std::pair<uint32_t, OpId>, uint32_t> partIds_;
  std::vector<uint32_t> lastPartOfOp_;
  std::vector<OpRow> rows_;
};

}  // namespace

Work& Work::operator+=(const Work& other) {
  flops += other.flops;
  bytes += other.bytes;
  ns += other.ns;
  estimated = estimated || other.estimated;
  onDevice = onDevice || other.onDevice;
  untimed.flops += other.untimed.flops;
  untimed.bytes += other.untimed.bytes;
  flopsByFormat += other.flopsByFormat;
  return *this;
}

Spread spreadOf(const Sketch& sketch, const Clock& clock) {
  const double nsPerTick = clock.toNs(1);
  return {clock.toNs(sketch.shortest),
          sketch.mean * nsPerTick,
          sketch.percentile(50) * nsPerTick,
          sketch.percentile(99) * nsPerTick,
          clock.toNs(sketch.longest),
          std::sqrt(sketch.squaredDeviations / static_cast<double>(sketch.calls)) * nsPerTick};
}

Spread spreadOf(std::span<Ticks> lengths, const Clock& clock) {
  const auto count = static_cast<double>(lengths.size());
  absl::int128 sum = 0;
  for (const Ticks length : lengths) sum += length;
  const double mean = toNs(sum, clock) / count;
  double squares = 0;
  for (const Ticks length : lengths) squares += (clock.toNs(length) - mean) * (clock.toNs(length) - mean);
  const auto [shortest, longest] = std::ranges::minmax(lengths);

  const auto rank = [&](size_t percent) {
    return lengths.begin() + static_cast<ptrdiff_t>(((lengths.size() * percent) + 99) / 100) - 1;
  };
  std::nth_element(lengths.begin(), rank(50), lengths.end());
  const Ticks median = *rank(50);
  std::nth_element(rank(50), rank(99), lengths.end());
  return {clock.toNs(shortest),      mean, clock.toNs(median), clock.toNs(*rank(99)), clock.toNs(longest),
          std::sqrt(squares / count)};
}

std::vector<OpRow> opStatistics(const Profile& profile, const Scope& scope, const OpRequest& request) {
  return Tabulator(profile, inSections(profile, scope, request.sections), request).run();
}

std::vector<OpRow> statisticsOfCalls(const Profile& profile, std::span<const SliceId> calls, GroupBy by) {
  return Tabulator(profile, ScopedSlices(profile, calls), {.by = by, .withSpread = false}).run();
}

OpRow sumOfCalls(const Profile& profile, std::span<const SliceId> calls) {
  const std::vector<OpRow> classes = statisticsOfCalls(profile, calls, GroupBy::Class);
  OpRow sum{
      .section = classes[0].section, .side = classes[0].side, .op = classes[0].op, .oneClass = classes.size() == 1};
  for (const OpRow& row : classes) {
    sum.count += row.count;
    sum.totalNs += row.totalNs;
    sum.selfNs += sum.selfByClassNs[static_cast<size_t>(profile.ops[row.op].opClass)] = row.selfNs;
    sum.work += row.work;
  }
  return sum;
}

std::optional<double> attributedShareOf(std::span<const OpRow> rows, GroupBy by) {
  if (!isAttribution(by) || rows.empty()) return std::nullopt;
  const Section first = std::ranges::min(rows, {}, &OpRow::section).section;
  double ownedNs = 0;
  double wholeNs = 0;
  for (const OpRow& row : rows) {
    if (row.section != first) continue;
    wholeNs += row.selfNs;
    ownedNs += row.owned ? row.selfNs : 0;
  }
  return wholeNs > 0 ? std::optional(ownedNs / wholeNs) : std::nullopt;
}

std::optional<size_t> rowHolding(const Profile& profile, const std::vector<OpRow>& rows, const Grouping& by,
                                 SliceId slice) {
  Grouper grouper(profile, by);
  const uint32_t group = grouper.groupOf(slice);
  const auto row = std::ranges::find_if(rows, [&](const OpRow& one) {
    return isRowOf(profile, one, by, grouper.groups()[group], profile.slices.op[slice]);
  });
  return row == rows.end() ? std::nullopt : std::optional<size_t>(row - rows.begin());
}

std::vector<SliceId> callsOf(const Profile& profile, const Scope& scope, const Grouping& by, const OpRow& row) {
  Grouper grouper(profile, by);
  std::vector<uint8_t> wanted;
  std::vector<SliceId> calls;
  inSections(profile, scope, {row.section}).forEach([&](SliceId slice) {
    const uint32_t group = grouper.groupOf(slice);
    if (group == wanted.size()) {
      wanted.push_back(isRowOf(profile, row, by, grouper.groups()[group], profile.slices.op[slice]) ? 1 : 0);
    }
    if (wanted[group] != 0) calls.push_back(slice);
  });
  return calls;
}

}  // namespace opscope
