#include "model/tables/answers/summary_answer.h"
#include "model/text/numbers.h"

namespace opscope::cli {
namespace {

constexpr auto kOneLine = JsonWriter::Layout::OneLine;

// A list of objects, left out if it is empty.
template <typename Items, typename WriteKeys>
void writeList(JsonWriter& json, std::string_view key, const Items& items, WriteKeys writeKeys) {
  if (items.empty()) return;
  json.key(key).beginArray();
  for (const auto& item : items) {
    json.beginObject(kOneLine);
    writeKeys(item);
    json.end();
  }
  json.end();
}

void writeDeviceKeys(JsonWriter& json, std::string_view name, const DeviceTimes& times) {
  json.key("name").text(name).key("span_ns").nanoseconds(times.spanNs).key("idle_ns").nanoseconds(times.idleNs);
  json.key("compute_ns").nanoseconds(times.computeNs).key("comm_ns").nanoseconds(times.commNs);
  json.key("overlap_ns").nanoseconds(times.overlapNs).key("exposed_comm_ns").nanoseconds(times.exposedCommNs());
  json.key("copy_ns").nanoseconds(times.copyNs).key("control_ns").nanoseconds(times.controlNs);
}

void writeSeriesKeys(JsonWriter& json, const Profile& profile, const SeriesSummary& one) {
  const Series& series = *one.series;
  json.key("name").text(series.name).key("group").text(profile.groups[series.group].name);
  json.key("unit").text(idOf(series.unit)).key("plot_hint").text(idOf(series.plotHint));
  json.key("semantic").text(idOf(series.semantic)).key("count").integer(one.count);
  if (one.codes) {
    json.key("min").bits(one.codes->first).key("max").bits(one.codes->second);
  } else {
    json.key("min").number(one.min).key("max").number(one.max);
  }
}

void writeDistributionKeys(JsonWriter& json, const Distribution& metric) {
  const auto write = [&](std::string_view key, const std::optional<Reported>& figure) {
    json.key(key).number(figure ? std::optional(figure->value) : std::nullopt);
  };
  json.key("name").text(metric.name).key("unit").text(metric.unit == Unit::None ? "number" : idOf(metric.unit));
  json.key("total_samples").integer(metric.totalSamples);
  write("accumulator", metric.accumulator);
  json.key("p50").number(metric.valueAt(50)).key("p99").number(metric.valueAt(99));
  write("mean", metric.mean);
  write("stddev", metric.deviation);
  write("min", metric.min);
  write("max", metric.max);
  json.key("percentiles").beginObject(kOneLine);
  for (const Percentile& point : metric.percentiles) json.key(formatPlain(point.percent)).number(point.at.value);
  json.end();
}

void writeSteps(JsonWriter& json, const Profile& profile, const Summary& summary) {
  writeList(json, "steps", summary.steps.steps, [&](const StepTimes& one) {
    json.key("name").text(one.step->name).key("start_ns").nanoseconds(profile.clock.toNs(one.step->range.begin));
    json.key("duration_ns").nanoseconds(one.ns);
    json.key("kind").text(std::array{"steady", "warm-up", "stub"}[static_cast<size_t>(one.kind)]);
    if (!summary.devices.empty()) json.key("device_ns").nanoseconds(one.deviceNs);
  });
  if (const auto& steady = summary.steps.steady) json.key("median_step_ns").nanoseconds(steady->p50Ns);
}

void writeDevices(JsonWriter& json, const Profile& profile, const Summary& summary) {
  writeList(json, "devices", summary.devices, [&](const DeviceActivity& one) {
    const Device& device = profile.devices[one.device];
    writeDeviceKeys(json, device.name, one.times);
    if (!device.duty) return;
    json.key("duty_active_ns").nanoseconds(profile.clock.toNs(device.duty->active));
    json.key("duty_span_ns").nanoseconds(profile.clock.toNs(device.duty->span));
  });
  if (!summary.devices.empty()) {
    writeDeviceKeys(json.key("device").beginObject(kOneLine), "all", sumOf(summary.devices));
    json.end();
  }
  if (const auto duty = dutyCycleOf(profile)) json.key("duty_cycle").number(duty);
  writeList(json, "collectives", summary.collectives, [&](const CollectiveRow& row) {
    json.key("kind").text(idOf(row.kind));
    if (!row.group.empty()) json.key("group").text(row.group);
    if (row.ranks) json.key("ranks").integer(*row.ranks);
    json.key("count")
        .integer(row.calls)
        .key("total_ns")
        .nanoseconds(row.ns)
        .key("exposed_ns")
        .nanoseconds(row.exposedNs);
    if (row.bytes <= 0) return;
    json.key("bytes").number(row.bytes).key("algorithm_bytes_per_second").number(row.algorithmBytesPerSecond());
    json.key("bus_bytes_per_second").number(row.busBytesPerSecond());
  });
  writeList(json, "memory", summary.memory, [&](const MemoryPeak& peak) {
    json.key("name").text(profile.series[peak.series].name).key("peak_bytes").number(peak.peak.value);
    json.key("at_ns").nanoseconds(profile.clock.toNs(peak.peak.time)).key("running").beginArray(kOneLine);
    for (const MemoryPeak::Call& call : peak.running) json.text(profile.ops[*call.op].name);
    json.end();
  });
}

void writeReport(JsonWriter& json, const Profile& profile) {
  const MetricReport& report = profile.report;
  writeList(json, "distributions", report.distributions,
            [&](const Distribution& one) { writeDistributionKeys(json, one); });
  if (!report.counters.empty()) {
    json.key("counters").beginObject();
    for (const Counter& counter : report.counters) json.key(counter.name).integer(counter.value);
    json.end();
  }
  writeList(json, "dumps", report.dumps, [&](const Dump& dump) {
    json.key("step").integer(dump.step).key("restart").boolean(dump.restart).key("compiles").integer(dump.compiles);
  });
  if (profile.executions > 0) json.key("executions").integer(profile.executions);
  writeList(json, "totals", profile.totals, [&](const Total& total) {
    json.key("name").text(total.name).key("unit").text(idOf(total.unit)).key("value").number(total.value);
    json.key("per_execution").boolean(total.perExecution);
  });
}

}  // namespace

void writeSummary(JsonWriter& json, const Profile& profile, const Summary& summary, std::optional<size_t> top) {
  const auto writeOp = [&](const OpRow& row) { writeOpKeys(json, profile, row, GroupBy::Name); };
  const auto writeShare = [&](const Share& share) {
    json.key("name").text(share.name).key("side").text(idOf(share.side)).key("self_ns").nanoseconds(share.selfNs);
  };
  if (profile.rank) json.key("rank").integer(*profile.rank);
  if (profile.hasTimeAxis()) json.key("duration_ns").nanoseconds(profile.clock.toNs(profile.duration));
  writeList(json, "ops", topOf(summary.ops, top), writeOp);
  writeList(json, "host_ops", topOf(summary.hostOps, top), writeOp);
  writeList(json, "categories", topOf(summary.breakdown.categories, top), writeShare);
  writeList(json, "classes", summary.breakdown.classes, writeShare);
  writeSteps(json, profile, summary);
  writeDevices(json, profile, summary);
  if (summary.breakdown.rematerialisedNs) json.key("remat_ns").nanoseconds(summary.breakdown.rematerialisedNs);
  if (summary.breakdown.offDutyNs) json.key("off_duty_ns").nanoseconds(summary.breakdown.offDutyNs);
  writeList(json, "threads", summary.threads.threads, [&](const ThreadTimes& thread) {
    json.key("name").text(profile.tracks[thread.track].name).key("blocks").integer(thread.blocks);
    json.key("pack_ns").nanoseconds(thread.packNs).key("wait_ns").nanoseconds(thread.waitNs);
    json.key("kernel_ns").nanoseconds(thread.kernelNs).key("idle_ns").nanoseconds(thread.idleNs);
  });
  writeList(json, "series", summary.series, [&](const SeriesSummary& one) { writeSeriesKeys(json, profile, one); });
  writeReport(json, profile);
  json.key("findings").beginArray();
  for (const Finding& finding : summary.findings) {
    json.beginObject(kOneLine)
        .key("id")
        .text(finding.id)
        .key("text")
        .text(finding.title + ". " + finding.text + ' ' + finding.advice);
    json.key("title")
        .text(finding.title)
        .key("advice")
        .text(finding.advice)
        .key("cost_ns")
        .nanoseconds(finding.costNs)
        .end();
  }
  json.end();
}

}  // namespace opscope::cli
