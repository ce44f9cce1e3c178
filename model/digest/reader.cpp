#include "model/digest/reader.h"

#include <cmath>

#include "model/derive/steps/completion.h"
#include "model/text/strings.h"
#include "proto/digest.pb.h"

namespace opscope::digest {
namespace {

template <typename Enum>
Enum enumOf(const std::string& id, Enum otherwise = {}) {
  return fromId<Enum>(id).value_or(otherwise);
}

template <typename Value>
std::optional<Value> ifPresent(bool present, Value value) {
  return present ? std::optional(value) : std::nullopt;
}

// Every number passes one of its checks, which note a bad one and give a harmless one in its place.
class Reader {
 public:
  explicit Reader(const wire::Digest& in) : in_(in) {}

  std::optional<Digest> run() && {
    readHead();
    readSteps();
    readDevices();
    readOps();
    readSeries();
    if (in_.has_rank_in_name()) digest_.rankInName = in_.rank_in_name();
    readCollectives();
    readThreads();
    readReport();
    readOwners();
    readDeviceWork();
    for (const wire::Finding& one : in_.findings()) {
      summary_.findings.push_back({validUtf8(one.id()),
                                   validUtf8(one.title()),
                                   validUtf8(one.text()),
                                   validUtf8(one.advice()),
                                   ifPresent(one.has_cost_ns(), number(one.cost_ns())),
                                   {.place = enumOf<Evidence::Place>(one.place()), .query = one.query()},
                                   ifPresent(one.has_count(), one.count()),
                                   ifPresent(one.has_cost_per_step_ns(), number(one.cost_per_step_ns()))});
    }
    if (!sound_) return std::nullopt;
    return std::move(digest_);
  }

 private:
  bool require(bool holds) {
    sound_ = sound_ && holds;
    return holds;
  }
  Ticks ticks(int64_t value) { return require(value >= 0 && value <= 2 * kMostTicks) ? value : 0; }
  int64_t count(int64_t value) { return require(value >= 0 && value < (int64_t{1} << 40)) ? value : 0; }
  double number(double value) { return require(std::isfinite(value)) ? value : 0; }
  uint32_t index(uint64_t value, size_t size) { return require(value < size) ? static_cast<uint32_t>(value) : 0; }
  Ticks advance(Ticks& time, int64_t gap) {
    return time += require(gap >= 0 && gap <= profile_.duration - time) ? gap : 0;
  }
  OpCost cost(const wire::Cost& in) {
    return {number(in.flops()), number(in.bytes()), enumOf<NumberFormat>(in.format())};
  }

  void readHead() {
    digest_.sourceFormat = validUtf8(in_.source_format());
    profile_.summedSlices = in_.source_slices();
    profile_.rank = ifPresent(in_.has_rank(), in_.rank());
    for (const std::string& warning : in_.warnings()) profile_.warnings.push_back(validUtf8(warning));
    for (const wire::Fact& fact : in_.facts())
      profile_.facts.push_back({validUtf8(fact.name()), validUtf8(fact.value())});
    profile_.clock = {require(in_.ticks_per_ns() > 0) ? in_.ticks_per_ns() : 1,
                      ifPresent(in_.has_epoch_ns(), in_.epoch_ns()), enumOf<Clock::Kind>(in_.clock())};
    profile_.duration = ticks(in_.duration());
    profile_.executions = ticks(in_.executions());
  }

  DeviceActivity activity(const wire::Activity& in) {
    return {in.device(),
            {number(in.span_ns()), number(in.idle_ns()), number(in.compute_ns()), number(in.comm_ns()),
             number(in.overlap_ns()), number(in.copy_ns()), number(in.control_ns()), number(in.kernels()),
             number(in.streams())}};
  }

  TimeRange range(int64_t start, int64_t length) {
    Ticks time = 0;
    const Ticks begin = advance(time, start);
    return {begin, advance(time, length)};
  }

  // Without a device, that is exact.
  void timeByMarkers() {
    timeSteps(profile_);
    if (!profile_.steps.empty() && !in_.device_activity().empty())
      profile_.facts.push_back({"Steps timed by", "their markers alone"});
  }

  void readSteps() {
    digest_.timedByMarkers = in_.version() == 1;
    profile_.stepSource = enumOf(in_.step_source(), in_.steps().empty() ? StepSource::None : StepSource::Markers);
    profile_.stepsChosenAutomatically = in_.steps_chosen_automatically();
    profile_.stepAnchor = validUtf8(in_.step_anchor());
    for (const wire::Step& one : in_.steps()) {
      profile_.steps.push_back({.name = validUtf8(one.name()),
                                .range = range(one.start(), one.length()),
                                .elapsed = range(one.elapsed_start(), one.elapsed_length()),
                                .batch = {enumOf<StepPhase>(one.phase()), count(one.requests()), count(one.tokens())},
                                .irregular = one.irregular()});
      digest_.steps.activity.push_back({number(one.compute_ns()), number(one.exposed_comm_ns())});
    }
    if (digest_.timedByMarkers) timeByMarkers();
    for (const wire::Backlog& one : in_.backlog()) {
      digest_.steps.backlog.push_back(
          {index(one.op(), static_cast<size_t>(in_.ops_size())),
           {index(one.step(), profile_.steps.size()), count(one.calls()), ticks(one.self())}});
    }
    summary_.steps = stepReport(profile_);
    for (size_t step = 0; step < summary_.steps.steps.size(); ++step)
      summary_.steps.steps[step].deviceNs = number(in_.steps(static_cast<int>(step)).device_ns());
  }

  void readDevices() {
    for (const wire::Group& one : in_.groups())
      profile_.groups.push_back({validUtf8(one.name()), enumOf<Side>(one.side())});
    const auto peak = [&](bool present, double value) {
      return ifPresent(present && require(value > 0), number(value));
    };
    for (const wire::Device& one : in_.devices()) {
      profile_.devices.push_back(
          {validUtf8(one.name()),
           validUtf8(one.model()),
           std::nullopt,
           ifPresent(one.duty_span() > 0, Duty{ticks(one.duty_active()), ticks(one.duty_span())}),
           {peak(one.has_peak_flops_per_second(), one.peak_flops_per_second()),
            peak(one.has_peak_bytes_per_second(), one.peak_bytes_per_second())},
           enumOf<DeviceKind>(one.kind()),
           ifPresent(one.has_compute_units(), one.compute_units()),
           ifPresent(one.has_memory_bytes(), one.memory_bytes())});
    }
    for (const wire::Activity& one : in_.device_activity()) {
      index(one.device(), profile_.devices.size());
      summary_.devices.push_back(activity(one));
    }
    if (const wire::IdleCauses& idle = in_.idle_causes(); in_.has_idle_causes())
      summary_.idle = {number(idle.host_ns()), number(idle.sync_ns()), number(idle.gap_ns()),
                       number(idle.unknown_ns())};
    if (in_.has_host_activity()) summary_.host = activity(in_.host_activity());
  }

  void readOp(const wire::Op& in) {
    Op op{.name = validUtf8(in.name()),
          .category = validUtf8(in.category()),
          .type = validUtf8(in.type()),
          .kernel = validUtf8(in.kernel()),
          .opClass = enumOf(in.op_class(), OpClass::Other),
          .side = enumOf<Side>(in.side()),
          .section = enumOf(in.section(), Section::Unlisted),
          .kind = enumOf<OpKind>(in.kind()),
          .pass = enumOf<Pass>(in.pass())};
    for (const std::string& id : in.traits()) {
      if (const auto trait = fromId<Trait>(id)) op.traits.insert(*trait);
    }
    if (in.has_same_as()) op.sameAs = index(in.same_as(), profile_.ops.size());
    op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.program = validUtf8(in.program()),
                                                          .frameworkOp = validUtf8(in.framework_op()),
                                                          .scope = validUtf8(in.scope()),
                                                          .source = validUtf8(in.source()),
                                                          .shape = validUtf8(in.shape()),
                                                          .inputShapes = validUtf8(in.input_shapes()),
                                                          .cost = ifPresent(in.has_cost(), cost(in.cost())),
                                                          .costIsEstimate = in.cost_is_estimate(),
                                                          .kernelFile = validUtf8(in.kernel_file()),
                                                          .kernelKwargs = validUtf8(in.kernel_kwargs()),
                                                          .plainSymbol = validUtf8(in.plain_symbol())});
    profile_.ops.push_back(std::move(op));
    auto& steps = digest_.steps.ops.emplace_back();
    if (!require(in.step_calls_size() == in.step_gaps_size() && in.step_self_size() == in.step_gaps_size())) return;
    steps.reserve(static_cast<size_t>(in.step_gaps_size()));
    uint64_t step = 0;
    for (int at = 0; at < in.step_gaps_size(); ++at) {
      steps.push_back(
          {index(step += in.step_gaps(at), profile_.steps.size()), count(in.step_calls(at)), ticks(in.step_self(at))});
    }
  }

  std::shared_ptr<const Sketch> sketch(const wire::Histogram& in) {
    Sketch out{{}, 0, ticks(in.shortest()), ticks(in.longest()), number(in.mean()), number(in.squared_deviations())};
    if (!require(in.bin_gaps_size() == in.counts_size() && out.shortest <= out.longest && out.squaredDeviations >= 0))
      return nullptr;
    uint64_t bin = 0;
    for (int at = 0; at < in.counts_size(); ++at) {
      out.counts.emplace_hint(out.counts.end(), index(bin += in.bin_gaps(at), Sketch::kBins), count(in.counts(at)));
      out.calls = count(out.calls + count(in.counts(at)));
    }
    return std::make_shared<const Sketch>(std::move(out));
  }

  void readAggregate(const wire::Aggregate& in) {
    Aggregate one{index(in.op(), profile_.ops.size()), ticks(in.count()), ticks(in.total()), ticks(in.self()),
                  ifPresent(in.has_shortest(), ticks(in.shortest()))};
    if (in.has_parent()) one.parent = index(in.parent(), profile_.aggregates.size());
    for (const wire::Aggregate::Reading& reading : in.readings()) {
      one.readings.push_back({index(reading.measure(), profile_.measures.size()), number(reading.value()),
                              ifPresent(reading.has_calls(), count(reading.calls()))});
    }
    if (in.has_lengths()) one.lengths = sketch(in.lengths());
    if (in.has_estimate())
      one.estimate = {kNoSlice, cost(in.estimate().cost()), ticks(in.estimate().time()), in.estimate().on_device()};
    if (sound_) profile_.sections.insert(profile_.ops[one.op].section);
    profile_.aggregates.push_back(std::move(one));
  }

  void readOps() {
    for (const wire::Op& one : in_.ops()) readOp(one);
    for (const std::string& id : in_.main_sections()) profile_.mainSections.insert(enumOf(id, Section::HostOps));
    for (const wire::Measure& one : in_.measures()) {
      profile_.measures.push_back({validUtf8(one.name()), enumOf<Unit>(one.unit()), enumOf<Measure::Kind>(one.kind()),
                                   validUtf8(one.description())});
    }
    for (const wire::Aggregate& one : in_.aggregates()) readAggregate(one);
    for (const wire::Total& one : in_.totals()) {
      profile_.totals.push_back(
          {validUtf8(one.name()), enumOf<Unit>(one.unit()), number(one.value()), one.per_execution()});
    }
  }

  void readSeries() {
    profile_.series.reserve(static_cast<size_t>(in_.series_size()));  // The summary points into it.
    for (const wire::Series& in : in_.series()) {
      if (!require(in.values_size() > 0 && in.time_gaps_size() == in.values_size() &&
                   (in.codes_size() == 0 || in.codes_size() == in.values_size())))
        return;
      Series& series = profile_.series.emplace_back(
          Series{validUtf8(in.name()), validUtf8(in.description()), validUtf8(in.topic()),
                 index(in.group(), profile_.groups.size()), enumOf<Unit>(in.unit()), enumOf<Semantic>(in.semantic()),
                 enumOf<PlotHint>(in.plot_hint()), enumOf<Series::Role>(in.role()), in.holds()});
      Ticks time = 0;
      for (int at = 0; at < in.values_size(); ++at)
        series.samples.push_back({advance(time, in.time_gaps(at)), number(in.values(at))});
      series.codes.assign(in.codes().begin(), in.codes().end());
      for (const int64_t missed : in.missed_times()) series.gaps.push_back(ticks(missed));
      require(std::ranges::is_sorted(series.gaps));
      summary_.series.push_back(summaryOf(series, series.samples));
      summary_.series.back().count = count(in.count());
      summary_.series.back().mean = number(in.mean());
    }
    for (const wire::MemoryPeak& in : in_.memory()) {
      MemoryPeak peak{index(in.series(), profile_.series.size()),
                      {ticks(in.time()), number(in.bytes())},
                      ifPresent(in.has_capacity(), number(in.capacity()))};
      for (const auto& one : in.running()) {
        require(one.has_op());
        peak.running.push_back({index(one.op(), profile_.ops.size())});
      }
      if (in.growth_size() > 0) summary_.heaps.push_back(guessedHeap(in, peak));
      summary_.memory.push_back(std::move(peak));
    }
    for (const wire::Heap& in : in_.heaps()) {
      const auto sitesOf = [&](const auto& sites) {
        std::vector<MemoryOwner> owners;
        for (const wire::Heap::Site& site : sites)
          owners.push_back({validUtf8(site.name()), site.bytes(), count(site.count())});
        return owners;
      };
      summary_.heaps.push_back({validUtf8(in.name()), fromId<Heap::Owners>(in.owners()).value_or(Heap::Owners::None),
                                in.estimated(), in.peak_bytes(), in.untracked_bytes(), sitesOf(in.at_peak()),
                                sitesOf(in.at_dump())});
    }
  }

  // Version 1 credited each rise of the curve to whatever op ran then.
  HeapSummary guessedHeap(const wire::MemoryPeak& in, const MemoryPeak& peak) {
    const auto whole = [&](double bytes) { return static_cast<int64_t>(std::clamp(number(bytes), 0.0, 1e18)); };
    HeapSummary heap{profile_.series[peak.series].name, Heap::Owners::ByThread, true, whole(in.bytes())};
    for (const auto& one : in.growth())
      heap.atPeak.push_back(
          {one.has_op() ? profile_.ops[index(one.op(), profile_.ops.size())].name : "", whole(one.bytes())});
    return heap;
  }

  void readCollectives() {
    for (const wire::CollectiveRow& in : in_.collective_rows()) {
      require(!in.has_ranks() || in.ranks() > 0);
      summary_.collectives.push_back({enumOf<CollectiveKind>(in.kind()), validUtf8(in.group()),
                                      ifPresent(in.has_ranks(), in.ranks()), count(in.calls()), number(in.total_ns()),
                                      number(in.exposed_ns()), number(in.bytes()), number(in.sized_ns())});
    }
    StepSummary& steps = digest_.steps;
    for (const wire::Channel& in : in_.channels())
      steps.channels.push_back({enumOf<CollectiveKind>(in.kind()), in.group()});
    const wire::CollectiveCalls& calls = in_.collective_calls();
    const int size = calls.channels_size();
    if (!require(calls.steps_size() == size && calls.sequences_size() == size && calls.start_gaps_size() == size &&
                 calls.lengths_size() == size))
      return;
    Ticks time = 0;
    for (int at = 0; at < size; ++at) {
      require(calls.steps(at) >= -1 && calls.steps(at) < in_.steps_size());
      steps.collectives.push_back({index(calls.channels(at), steps.channels.size()), calls.steps(at),
                                   calls.sequences(at), advance(time, calls.start_gaps(at)), ticks(calls.lengths(at))});
    }
  }

  void readOwners() {
    if (!in_.has_owners()) return;
    const auto sum = [&](const wire::Owners::Sum& in) {
      return OwnerTable::Sum{count(in.calls()), ticks(in.self()), number(in.squares())};
    };
    OwnerTables& owners = digest_.owners.emplace(OwnerTables{enumOf<Section>(in_.owners().section())});
    for (const wire::Owners::Table& in : in_.owners().tables()) {
      OwnerTable& table = owners.tables.emplace_back(OwnerTable{enumOf<GroupBy>(in.by())});
      for (const wire::Owners::Row& one : in.rows()) {
        OwnerTable::Row row{.name = validUtf8(one.name()),
                            .detail = validUtf8(one.detail()),
                            .opClass = enumOf(one.op_class(), OpClass::Other),
                            .owned = one.owned(),
                            .whole = sum(one.whole())};
        if (one.has_outer()) row.outer = index(one.outer(), table.rows.size());
        for (const wire::Owners::Sum& steady : one.steady())
          row.steady[enumOf<StepPhase>(steady.phase())] = sum(steady);
        table.rows.push_back(std::move(row));
      }
    }
  }

  void readDeviceWork() {
    for (const wire::Graph& in : in_.graphs())
      profile_.graphs.push_back({count(in.kernels()), count(in.replays()), count(in.tied_replays()), ticks(in.total()),
                                 count(in.period()), count(in.repeats())});
    const wire::StepWork& work = in_.step_work();
    summary_.work = {.availableNs = number(work.available_ns()), .costedShare = number(work.costed_share())};
    for (const wire::Cost& in : work.flops()) summary_.work.flops[cost(in).format] = cost(in).flops;
  }

  void readThreads() {
    summary_.threads = {{}, number(in_.threads().span_ns()), number(in_.threads().imbalance())};
    for (const wire::Threads::Thread& in : in_.threads().threads()) {
      summary_.threads.threads.push_back({static_cast<TrackId>(profile_.tracks.size()), count(in.blocks()),
                                          number(in.pack_ns()), number(in.wait_ns()), number(in.kernel_ns()),
                                          number(in.idle_ns())});
      profile_.tracks.push_back({validUtf8(in.name()), index(in.group(), profile_.groups.size())});
    }
  }

  void readReport() {
    MetricReport& report = profile_.report;
    const auto figure = [&](bool present, const wire::Reported& in) {
      return ifPresent(present, Reported{number(in.value()), validUtf8(in.spelling())});
    };
    for (const wire::Distribution& in : in_.distributions()) {
      Distribution& metric = report.distributions.emplace_back(Distribution{
          validUtf8(in.name()), enumOf<Unit>(in.unit()), enumOf<Distribution::Role>(in.role()),
          std::max<int64_t>(in.total_samples(), 0), ifPresent(in.has_latest_samples(), in.latest_samples()),
          figure(in.has_accumulator(), in.accumulator()), figure(in.has_mean(), in.mean()),
          figure(in.has_deviation(), in.deviation()), figure(in.has_min(), in.min()), figure(in.has_max(), in.max())});
      for (const auto& point : in.percentiles())
        metric.percentiles.push_back({number(point.percent()), *figure(true, point.at())});
    }
    for (const wire::Counter& in : in_.counters())
      report.counters.push_back({validUtf8(in.name()), in.value(), enumOf<Counter::Role>(in.role())});
    for (const wire::Dump& in : in_.dumps())
      report.dumps.push_back({in.step(), in.restart(), in.compiles(), number(in.compile_ns())});
    require(profile_.clock.kind != Clock::Kind::Dumps ||
            (!report.dumps.empty() && profile_.duration == std::ssize(report.dumps) * Clock::kTicksPerDump));
  }

  const wire::Digest& in_;
  Digest digest_;
  Profile& profile_ = digest_.totals;
  Summary& summary_ = digest_.summary;
  bool sound_ = true;
};

}  // namespace

std::optional<Digest> parse(const std::string& content) {
  wire::Digest in;
  if (!in.ParseFromString(content)) return std::nullopt;
  return Reader(in).run();
}

}  // namespace opscope::digest
