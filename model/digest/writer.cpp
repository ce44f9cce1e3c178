#include "model/digest/writer.h"

#include <isa-l/crc.h>

#include "model/digest/version.h"
#include "proto/digest.pb.h"

namespace opscope::digest {
namespace {

template <typename Enum>
std::string storedId(Enum value) {
  return std::string(idOf(value));
}

void write(const OpCost& cost, wire::Cost& out) {
  out.set_flops(cost.flops);
  out.set_bytes(cost.bytes);
  if (cost.format != NumberFormat::Unknown) out.set_format(storedId(cost.format));
}

void write(const Op& op, const std::vector<StepSummary::OpInStep>& steps, wire::Op& out) {
  const OpOrigin& origin = op.origin();
  out.set_name(op.name);
  out.set_category(op.category);
  out.set_type(op.type);
  out.set_kernel(op.kernel);
  out.set_op_class(storedId(op.opClass));
  out.set_side(storedId(op.side));
  out.set_section(storedId(op.section));
  out.set_kind(storedId(op.kind));
  if (op.pass != Pass::None) out.set_pass(storedId(op.pass));
  for (const Trait trait : kTraits) {
    if (op.traits.contains(trait)) out.add_traits(storedId(trait));
  }
  if (op.sameAs) out.set_same_as(*op.sameAs);
  out.set_program(origin.program);
  out.set_framework_op(origin.frameworkOp);
  out.set_scope(origin.scope);
  out.set_source(origin.source);
  out.set_shape(origin.shape);
  out.set_input_shapes(origin.inputShapes);
  out.set_kernel_file(origin.kernelFile);
  out.set_kernel_kwargs(origin.kernelKwargs);
  out.set_plain_symbol(origin.plainSymbol);
  out.set_cost_is_estimate(origin.costIsEstimate);
  if (origin.cost) write(*origin.cost, *out.mutable_cost());
  uint32_t before = 0;
  for (const StepSummary::OpInStep& one : steps) {
    out.add_step_gaps(one.step - std::exchange(before, one.step));
    out.add_step_calls(one.calls);
    out.add_step_self(one.self);
  }
}

void write(const Sketch& sketch, wire::Histogram& out) {
  int32_t before = 0;
  for (const auto& [bin, count] : sketch.counts) {
    out.add_bin_gaps(static_cast<uint32_t>(bin - std::exchange(before, bin)));
    out.add_counts(count);
  }
  out.set_shortest(sketch.shortest);
  out.set_longest(sketch.longest);
  out.set_mean(sketch.mean);
  out.set_squared_deviations(sketch.squaredDeviations);
}

void write(const Aggregate& one, wire::Aggregate& out) {
  out.set_op(one.op);
  out.set_count(one.count);
  out.set_total(one.total);
  out.set_self(one.self);
  if (one.shortest) out.set_shortest(*one.shortest);
  if (one.parent) out.set_parent(static_cast<uint32_t>(*one.parent));
  for (const MeasuredSum& sum : one.readings) {
    wire::Aggregate::Reading& reading = *out.add_readings();
    reading.set_measure(sum.measure);
    reading.set_value(sum.value);
    if (sum.calls) reading.set_calls(*sum.calls);
  }
  if (one.lengths) write(*one.lengths, *out.mutable_lengths());
  if (!one.estimate) return;
  write(one.estimate->cost, *out.mutable_estimate()->mutable_cost());
  out.mutable_estimate()->set_time(one.estimate->time);
  out.mutable_estimate()->set_on_device(one.estimate->onDevice);
}

void write(const DeviceActivity& activity, wire::Activity& out) {
  const DeviceTimes& times = activity.times;
  out.set_device(activity.device);
  out.set_span_ns(times.spanNs);
  out.set_idle_ns(times.idleNs);
  out.set_compute_ns(times.computeNs);
  out.set_comm_ns(times.commNs);
  out.set_overlap_ns(times.overlapNs);
  out.set_copy_ns(times.copyNs);
  out.set_control_ns(times.controlNs);
  out.set_kernels(times.kernels);
  out.set_streams(times.streams);
}

void write(const SeriesSummary& summary, wire::Series& out) {
  const Series& series = *summary.series;
  out.set_name(series.name);
  out.set_description(series.description);
  out.set_topic(series.topic);
  out.set_group(series.group);
  out.set_unit(storedId(series.unit));
  out.set_semantic(storedId(series.semantic));
  out.set_plot_hint(storedId(series.plotHint));
  out.set_role(storedId(series.role));
  out.set_holds(series.holds);
  out.set_mean(summary.mean);
  out.set_count(summary.count);
  Ticks before = 0;
  for (const Sample& sample : series.samples) {
    out.add_time_gaps(sample.time - std::exchange(before, sample.time));
    out.add_values(sample.value);
  }
  out.mutable_codes()->Add(series.codes.begin(), series.codes.end());
  out.mutable_missed_times()->Add(series.gaps.begin(), series.gaps.end());
}

void write(const MemoryPeak& peak, wire::MemoryPeak& out) {
  out.set_series(static_cast<uint32_t>(peak.series));
  out.set_time(peak.peak.time);
  out.set_bytes(peak.peak.value);
  if (peak.capacity) out.set_capacity(*peak.capacity);
  for (const MemoryPeak::Call& call : peak.running) out.add_running()->set_op(call.op);
}

void write(const MemoryOwner& site, wire::Heap::Site& out) {
  out.set_name(site.name);
  out.set_bytes(site.bytes);
  out.set_count(site.count);
}

void write(const HeapSummary& heap, wire::Heap& out) {
  out.set_name(heap.name);
  out.set_owners(storedId(heap.owners));
  out.set_estimated(heap.estimated);
  out.set_peak_bytes(heap.peakBytes);
  out.set_untracked_bytes(heap.untrackedBytes);
  for (const MemoryOwner& site : heap.atPeak) write(site, *out.add_at_peak());
  for (const MemoryOwner& site : heap.atDump) write(site, *out.add_at_dump());
}

void write(const Reported& figure, wire::Reported& out) {
  out.set_value(figure.value);
  out.set_spelling(figure.spelling);
}

void write(const Distribution& metric, wire::Distribution& out) {
  out.set_name(metric.name);
  out.set_unit(storedId(metric.unit));
  out.set_role(storedId(metric.role));
  out.set_total_samples(metric.totalSamples);
  if (metric.latestSamples) out.set_latest_samples(*metric.latestSamples);
  if (metric.accumulator) write(*metric.accumulator, *out.mutable_accumulator());
  if (metric.mean) write(*metric.mean, *out.mutable_mean());
  if (metric.deviation) write(*metric.deviation, *out.mutable_deviation());
  if (metric.min) write(*metric.min, *out.mutable_min());
  if (metric.max) write(*metric.max, *out.mutable_max());
  for (const Percentile& point : metric.percentiles) {
    wire::Distribution::Percentile& to = *out.add_percentiles();
    to.set_percent(point.percent);
    write(point.at, *to.mutable_at());
  }
}

void writeHead(const Digest& digest, wire::Digest& out) {
  const Profile& profile = digest.totals;
  out.set_magic(std::string(kMagic));
  out.set_version(digest.timedByMarkers ? 1 : kVersion);
  out.set_source_format(digest.sourceFormat);
  out.set_source_slices(profile.summedSlices.value_or(0));
  if (profile.rank) out.set_rank(*profile.rank);
  for (const std::string& warning : profile.warnings) out.add_warnings(warning);
  for (const Property& fact : profile.facts) {
    wire::Fact& to = *out.add_facts();
    to.set_name(fact.name);
    to.set_value(fact.value);
  }
  out.set_ticks_per_ns(profile.clock.ticksPerNs);
  if (profile.clock.epochNs) out.set_epoch_ns(*profile.clock.epochNs);
  out.set_clock(storedId(profile.clock.kind));
  out.set_duration(profile.duration);
  out.set_executions(profile.executions);
}

void writeOps(const Digest& digest, wire::Digest& out) {
  const Profile& profile = digest.totals;
  for (OpId op = 0; op < profile.ops.size(); ++op) write(profile.ops[op], digest.steps.ops[op], *out.add_ops());
  for (const Section section : kListedSections) {
    if (profile.mainSections.contains(section)) out.add_main_sections(storedId(section));
  }
  for (const Aggregate& one : profile.aggregates) write(one, *out.add_aggregates());
  for (const Measure& measure : profile.measures) {
    wire::Measure& to = *out.add_measures();
    to.set_name(measure.name);
    to.set_unit(storedId(measure.unit));
    to.set_kind(storedId(measure.kind));
    to.set_description(measure.description);
  }
  for (const Total& total : profile.totals) {
    wire::Total& to = *out.add_totals();
    to.set_name(total.name);
    to.set_unit(storedId(total.unit));
    to.set_value(total.value);
    to.set_per_execution(total.perExecution);
  }
}

void writeSteps(const Digest& digest, wire::Digest& out) {
  const Profile& profile = digest.totals;

  for (const StepTimes& one : digest.summary.steps.steps) {
    const StepSummary::Activity& activity = digest.steps.activity[static_cast<size_t>(one.step - profile.steps.data())];
    wire::Step& to = *out.add_steps();
    to.set_name(one.step->name);
    to.set_start(one.step->range.begin);
    to.set_length(one.step->range.length());
    to.set_device_ns(one.deviceNs);
    to.set_compute_ns(activity.computeNs);
    to.set_exposed_comm_ns(activity.exposedCommNs);
    to.set_elapsed_start(one.step->elapsed.begin);
    to.set_elapsed_length(one.step->elapsed.length());
    if (one.step->batch.phase != StepPhase::None) to.set_phase(storedId(one.step->batch.phase));
    to.set_requests(one.step->batch.requests);
    to.set_tokens(one.step->batch.tokens);
    to.set_irregular(one.step->irregular);
  }
  out.set_step_source(storedId(profile.stepSource));
  out.set_steps_chosen_automatically(profile.stepsChosenAutomatically);
  out.set_step_anchor(profile.stepAnchor);
  for (const auto& [op, during] : digest.steps.backlog) {
    wire::Backlog& to = *out.add_backlog();
    to.set_op(op);
    to.set_step(during.step);
    to.set_calls(during.calls);
    to.set_self(during.self);
  }
}

void writeDevices(const Digest& digest, wire::Digest& out) {
  const Profile& profile = digest.totals;
  for (const TrackGroup& group : profile.groups) {
    wire::Group& to = *out.add_groups();
    to.set_name(group.name);
    to.set_side(storedId(group.side));
  }
  for (const Device& device : profile.devices) {
    wire::Device& to = *out.add_devices();
    to.set_name(device.name);
    to.set_model(device.model);
    to.set_kind(storedId(device.kind));
    if (device.computeUnits) to.set_compute_units(*device.computeUnits);
    if (device.memoryBytes) to.set_memory_bytes(*device.memoryBytes);
    to.set_duty_active(device.duty.value_or(Duty()).active);
    to.set_duty_span(device.duty.value_or(Duty()).span);
    if (device.peaks.flopsPerSecond) to.set_peak_flops_per_second(*device.peaks.flopsPerSecond);
    if (device.peaks.bytesPerSecond) to.set_peak_bytes_per_second(*device.peaks.bytesPerSecond);
  }
  for (const DeviceActivity& activity : digest.summary.devices) write(activity, *out.add_device_activity());
  if (const auto& idle = digest.summary.idle) {
    wire::IdleCauses& to = *out.mutable_idle_causes();
    to.set_host_ns(idle->hostNs);
    to.set_sync_ns(idle->syncNs);
    to.set_gap_ns(idle->gapNs);
    to.set_unknown_ns(idle->unknownNs);
  }
  if (digest.summary.host) write(*digest.summary.host, *out.mutable_host_activity());
}

void writeCollectives(const Digest& digest, wire::Digest& out) {
  for (const CollectiveRow& row : digest.summary.collectives) {
    wire::CollectiveRow& to = *out.add_collective_rows();
    to.set_kind(storedId(row.kind));
    to.set_group(row.group);
    if (row.ranks) to.set_ranks(*row.ranks);
    to.set_calls(row.calls);
    to.set_total_ns(row.ns);
    to.set_exposed_ns(row.exposedNs);
    to.set_bytes(row.bytes);
    to.set_sized_ns(row.sizedNs);
  }
  for (const StepSummary::Channel& channel : digest.steps.channels) {
    wire::Channel& to = *out.add_channels();
    to.set_kind(storedId(channel.kind));
    to.set_group(channel.group);
  }
  Ticks before = 0;
  for (const StepSummary::Call& call : digest.steps.collectives) {
    wire::CollectiveCalls& calls = *out.mutable_collective_calls();
    calls.add_channels(call.channel);
    calls.add_steps(call.step);
    calls.add_sequences(call.sequence);
    calls.add_start_gaps(call.start - std::exchange(before, call.start));
    calls.add_lengths(call.length);
  }
}

void write(const Profile& profile, const ThreadBalance& balance, wire::Threads& out) {
  out.set_span_ns(balance.spanNs);
  out.set_imbalance(balance.imbalance);
  for (const ThreadTimes& thread : balance.threads) {
    wire::Threads::Thread& to = *out.add_threads();
    to.set_name(profile.tracks[thread.track].name);
    to.set_group(profile.tracks[thread.track].group);
    to.set_blocks(thread.blocks);
    to.set_pack_ns(thread.packNs);
    to.set_wait_ns(thread.waitNs);
    to.set_kernel_ns(thread.kernelNs);
    to.set_idle_ns(thread.idleNs);
  }
}

void writeReport(const MetricReport& report, wire::Digest& out) {
  for (const Distribution& metric : report.distributions) write(metric, *out.add_distributions());
  for (const Counter& counter : report.counters) {
    wire::Counter& to = *out.add_counters();
    to.set_name(counter.name);
    to.set_value(counter.value);
    to.set_role(storedId(counter.role));
  }
  for (const Dump& dump : report.dumps) {
    wire::Dump& to = *out.add_dumps();
    to.set_step(dump.step);
    to.set_restart(dump.restart);
    to.set_compiles(dump.compiles);
    to.set_compile_ns(dump.compileNs);
  }
}

void write(const OwnerTable::Sum& sum, wire::Owners::Sum& out) {
  out.set_calls(sum.calls);
  out.set_self(sum.self);
  out.set_squares(sum.squares);
}

void write(const OwnerTable::Row& row, wire::Owners::Row& out) {
  out.set_name(row.name);
  out.set_detail(row.detail);
  if (row.outer) out.set_outer(*row.outer);
  out.set_op_class(storedId(row.opClass));
  out.set_owned(row.owned);
  write(row.whole, *out.mutable_whole());
  for (const auto& [phase, sum] : row.steady) {
    wire::Owners::Sum& to = *out.add_steady();
    to.set_phase(storedId(phase));
    write(sum, to);
  }
}

void write(const OwnerTables& owners, wire::Owners& out) {
  out.set_section(storedId(owners.section));
  for (const OwnerTable& table : owners.tables) {
    wire::Owners::Table& to = *out.add_tables();
    to.set_by(storedId(table.by));
    for (const OwnerTable::Row& row : table.rows) write(row, *to.add_rows());
  }
}

void write(const ReplayedGraph& graph, wire::Graph& out) {
  out.set_kernels(graph.kernels);
  out.set_replays(graph.replays);
  out.set_tied_replays(graph.tiedReplays);
  out.set_total(graph.total);
  out.set_period(graph.period);
  out.set_repeats(graph.repeats);
}

void write(const StepWork& work, wire::StepWork& out) {
  for (const NumberFormat format : kNumberFormats) {
    if (work.flops[format] > 0) write(OpCost{.flops = work.flops[format], .format = format}, *out.add_flops());
  }
  out.set_available_ns(work.availableNs);
  out.set_costed_share(work.costedShare);
}

void write(const Finding& finding, wire::Finding& out) {
  out.set_id(finding.id);
  out.set_title(finding.title);
  out.set_text(finding.text);
  out.set_advice(finding.advice);
  if (finding.costNs) out.set_cost_ns(*finding.costNs);
  if (finding.count) out.set_count(*finding.count);
  if (finding.costPerStepNs) out.set_cost_per_step_ns(*finding.costPerStepNs);
  out.set_place(storedId(finding.evidence.place));
  out.set_query(finding.evidence.query);
}

}  // namespace

std::string checksumOf(std::string_view file) {
  uint32_t crc = crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(file.data()), file.size() - kChecksumBytes);
  std::string bytes;
  for (; bytes.size() < kChecksumBytes; crc >>= 8) bytes += static_cast<char>(crc & 0xFF);
  return bytes;
}

std::string serialise(const Digest& digest) {
  const Summary& summary = digest.summary;
  wire::Digest out;
  writeHead(digest, out);
  writeOps(digest, out);
  writeSteps(digest, out);
  writeDevices(digest, out);
  if (digest.owners) write(*digest.owners, *out.mutable_owners());
  for (const ReplayedGraph& graph : digest.totals.graphs) write(graph, *out.add_graphs());
  if (summary.work.availableNs > 0) write(summary.work, *out.mutable_step_work());
  for (const SeriesSummary& series : summary.series) write(series, *out.add_series());
  for (const MemoryPeak& peak : summary.memory) write(peak, *out.add_memory());
  for (const HeapSummary& heap : summary.heaps) write(heap, *out.add_heaps());
  writeCollectives(digest, out);
  write(digest.totals, summary.threads, *out.mutable_threads());
  writeReport(digest.totals.report, out);
  for (const Finding& finding : summary.findings) write(finding, *out.add_findings());
  if (const auto rank = digest.rankInName) out.set_rank_in_name(*rank);
  out.set_checksum(1);  // Any value but 0 makes room for it.
  std::string bytes = out.SerializeAsString();
  return bytes.replace(bytes.size() - kChecksumBytes, kChecksumBytes, checksumOf(bytes));
}

}  // namespace opscope::digest
