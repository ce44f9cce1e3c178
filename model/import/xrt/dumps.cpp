#include "model/import/xrt/dumps.h"

#include <algorithm>

#include "model/base/saturating.h"

namespace opscope::xrt {
namespace {

using Values = absl::flat_hash_map<std::string, double>;

// A name that was cleared is not printed, so one that vanishes has fallen too.
bool anyFell(const Values& before, const Values& now) {
  return std::ranges::any_of(before, [&](const auto& entry) {
    const auto found = now.find(entry.first);
    return entry.second > 0 && (found == now.end() || found->second < entry.second);
  });
}

struct Totals {
  Totals() = default;
  explicit Totals(const Snapshot& snapshot) {
    for (const Distribution& metric : snapshot.distributions) {
      samples[metric.name] = static_cast<double>(metric.totalSamples);
      if (metric.accumulator) sums[metric.name] = metric.accumulator->value;
    }
    for (const Counter& counter : snapshot.counters) counters[counter.name] = static_cast<double>(counter.value);
  }

  Values samples;
  Values sums;
  Values counters;
};

class Differences {
 public:
  explicit Differences(ProfileBuilder& builder) : builder_(builder), group_(builder.addGroup({"Steps"})) {}

  void add(const Snapshot& snapshot, const Snapshot* previous) {
    std::vector<Dump>& dumps = builder_.report().dumps;
    Totals now(snapshot);
    const bool newRun = previous != nullptr && snapshot.step && snapshot.step <= previous->step;
    // Metrics and counters can be cleared apart.
    const bool metricsFell = newRun || anyFell(before_.samples, now.samples) || anyFell(before_.sums, now.sums);
    const bool countersFell = newRun || anyFell(before_.counters, now.counters);
    if (metricsFell) before_.samples = before_.sums = {};
    if (countersFell) before_.counters = {};

    Dump dump{snapshot.step.value_or(std::ssize(dumps)), metricsFell || countersFell};
    time_ = (std::ssize(dumps) * Clock::kTicksPerDump) + (Clock::kTicksPerDump / 2);
    // Where the first dumps of a run are missing, the next holds all their work, which is no step's.
    const bool isStep = dump.step == 0 || (previous != nullptr && !newRun);
    if (isStep) addGrowth(snapshot, now, dump);
    dumps.push_back(dump);
    before_ = std::move(now);
  }

 private:
  void addGrowth(const Snapshot& snapshot, Totals& now, Dump& dump) {
    for (const Distribution& metric : snapshot.distributions) {
      const double count = now.samples[metric.name] - before_.samples[metric.name];
      const double sum = metric.accumulator ? metric.accumulator->value - before_.sums[metric.name] : 0;
      if (metric.accumulator) put(metric.name, metric.unit, std::string(titleOf(metric.unit)) + " in each step", sum);
      put(metric.name + " samples", Unit::Count, "Samples in each step", count);
      if (metric.role != Distribution::Role::Compile) continue;
      dump.compiles = saturatingSum(dump.compiles, saturatingRound(count));
      dump.compileNs += sum;
    }
    for (const Counter& counter : snapshot.counters) {
      const double growth = now.counters[counter.name] - before_.counters[counter.name];
      put(counter.name, Unit::Count, "Counters in each step", growth);
      if (counter.role == Counter::Role::Compiles) dump.compiles = std::max(dump.compiles, saturatingRound(growth));
    }
  }

  void put(const std::string& name, Unit unit, const std::string& topic, double growth) {
    Series*& series = series_[std::pair(name, topic)];
    if (series == nullptr) {
      series = &builder_.addSeries(group_, name);
      series->topic = topic;
      series->unit = unit;
      series->semantic = Semantic::Delta;
    }
    series->samples.push_back({time_, growth});
  }

  ProfileBuilder& builder_;
  GroupId group_;
  Totals before_;
  Ticks time_ = 0;
  absl::flat_hash_map<std::pair<std::string, std::string>, Series*> series_;
};

}  // namespace

void addDumps(const std::vector<Snapshot>& snapshots, ProfileBuilder& builder) {
  builder.clock().kind = Clock::Kind::Dumps;
  Differences differences(builder);
  const Snapshot* previous = nullptr;
  for (const Snapshot& snapshot : snapshots) differences.add(snapshot, std::exchange(previous, &snapshot));
}

}  // namespace opscope::xrt
