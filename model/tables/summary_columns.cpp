#include "model/tables/summary_columns.h"

#include "model/analysis/steps/step_wording.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {

using enum Output;

std::vector<DeviceRow> deviceRows(const Profile& profile, const Summary& summary) {
  std::vector<DeviceRow> rows;
  rows.reserve(summary.devices.size());
  for (const DeviceActivity& one : summary.devices)
    rows.push_back({profile.devices[one.device].name, one.times, &profile.devices[one.device]});
  return rows;
}

Columns<DeviceRow> deviceColumns(Output output, const Profile& profile) {
  using C = TableColumn<DeviceRow>;
  const auto time = [](const char* id, const char* title, const char* meaning, auto figure) {
    return C(id, title, Unit::Nanoseconds, meaning,
             [figure](const DeviceRow& row) { return std::invoke(figure, row.times); });
  };
  const auto duty = [clock = profile.clock](const char* id, const char* title, const char* meaning, bool active) {
    return C(id, title, Unit::Nanoseconds, meaning,
             [=](const DeviceRow& row) -> std::optional<double> {
               if (row.device == nullptr || !row.device->duty) return std::nullopt;
               return clock.toNs(active ? row.device->duty->active : row.device->duty->span);
             })
        .only({Json});
  };
  const auto count = [](const char* id, const char* title, const char* meaning, double DeviceTimes::* figure) {
    return C(id, title, Unit::Count, meaning,
             [figure](const DeviceRow& row) { return when(row.times.streams > 0, std::llround(row.times.*figure)); })
        .only({Json});
  };
  return columnsIn<DeviceRow>(
      output,
      {
          C("name", "Device", Unit::None, "The device", &DeviceRow::name),
          C("kind", "Kind", Unit::None, "Whose software runs it",
            [](const DeviceRow& row) {
              const DeviceKind kind = row.device != nullptr ? row.device->kind : DeviceKind::Unknown;
              return when(kind != DeviceKind::Unknown, kind);
            }).only({Json}),
          time("span_ns", "Span", "The time that the others divide", &DeviceTimes::spanNs),
          C("busy_share", "Busy", Unit::None, "The share of the span that is not idle",
            [](const DeviceRow& row) { return row.times.busyShare(); })
              .formattedBy(formatPercent)
              .only({Text}),
          time("compute_ns", "Compute", "While it computed", &DeviceTimes::computeNs),
          time("comm_ns", "Comm", "While it communicated", &DeviceTimes::commNs).only({Json}),
          time("overlap_ns", "Overlap", "While it did both", &DeviceTimes::overlapNs).only({Json}),
          time("exposed_comm_ns", "Exposed comm", "While it communicated and did not compute",
               &DeviceTimes::exposedCommNs),
          time("copy_ns", "Copies", "While it only copied", &DeviceTimes::copyNs),
          time("control_ns", "Control flow", "While it only ran control flow", &DeviceTimes::controlNs).only({Json}),
          time("idle_ns", "Idle", "While it ran nothing", &DeviceTimes::idleNs),
          duty("duty_active_ns", "On duty", "The time that counts towards a TPU's duty cycle", true),
          duty("duty_span_ns", "Duty span", "What the duty cycle is a share of", false),
          time("busy_ns", "Busy", "While it ran anything", &DeviceTimes::busyNs).only({Json}),
          count("kernels", "Kernels", "That it ran, without copies", &DeviceTimes::kernels),
          count("streams", "Streams", "That had work", &DeviceTimes::streams),
      });
}

Columns<Share> shareColumns(Output output, const Profile& profile, const char* nameTitle, double wholeNs) {
  using C = TableColumn<Share>;
  Columns<Share> columns = {
      C("name", nameTitle, Unit::None, "The class, category or phase", &Share::name),
      C("side", "Side", Unit::None, "Host or device", &Share::side).only({Json}),
      C("self_ns", "Self", Unit::Nanoseconds, "The self time of its ops", &Share::selfNs)
          .formattedBy([clock = profile.clock](double ns) { return clock.format(ns); }),
      C("share", "Share", Unit::None, "Of the self time of all ops",
        [wholeNs](const Share& row) { return row.selfNs / wholeNs; })
          .formattedBy(formatPercent)
          .only({Text}),
  };
  return columnsIn(output, std::move(columns), nameLastIn(output));
}

Columns<StepTimes> stepColumns(Output output, const Profile& profile, bool withDevices) {
  using C = TableColumn<StepTimes>;
  return columnsIn<StepTimes>(
      output,
      {
          C("name", "Step", Unit::None, "The step", [](const StepTimes& row) { return row.step->name; }),
          C("start_ns", "Start", Unit::Nanoseconds, "From the profile's start",
            [clock = profile.clock](const StepTimes& row) { return clock.toNs(row.step->range.begin); }),
          C("duration_ns", "Length", Unit::Nanoseconds, "Of its marker on the host", &StepTimes::ns),
          C("elapsed_ns", "Elapsed", Unit::Nanoseconds, "From the completion of the step before to its own",
            &StepTimes::elapsedNs),
          C("kind", "Kind", Unit::None, "Steady, a warm-up, a stub that the capture's end cut off, or irregular",
            &StepTimes::kind),
          C("phase", "Phase", Unit::None, "Prefill, decode or mixed",
            [](const StepTimes& row) { return when(row.step->batch.phase != StepPhase::None, row.step->batch.phase); }),
          C("requests", "Requests", Unit::Count, "In its batch",
            [](const StepTimes& row) { return when(row.step->batch.requests > 0, row.step->batch.requests); }),
          C("tokens", "Tokens", Unit::Count, "In its batch",
            [](const StepTimes& row) { return when(row.step->batch.tokens > 0, row.step->batch.tokens); }),
          C("device_ns", "Device", Unit::Nanoseconds, "In which a device ran work that it launched",
            &StepTimes::deviceNs)
              .onlyIf(withDevices),
      });
}

Columns<ReplayedGraph> graphColumns(Output output, const Profile& profile) {
  using C = TableColumn<ReplayedGraph>;
  return columnsIn<ReplayedGraph>(
      output,
      {
          C("kernels", "Kernels", Unit::Count, "In each replay, with copies and memsets", &ReplayedGraph::kernels),
          C("replays", "Replays", Unit::Count, "That ran this sequence of kernels", &ReplayedGraph::replays),
          C("tied_replays", "Tied", Unit::Count, "Those of them that are tied to a capture",
            &ReplayedGraph::tiedReplays),
          C("total_ns", "Total", Unit::Nanoseconds, "Of all their kernels",
            [clock = profile.clock](const ReplayedGraph& row) { return clock.toNs(row.total); }),
          C("period", "Period", Unit::Count, "The kernels in the part that repeats",
            [](const ReplayedGraph& row) { return when(row.period > 0, row.period); }),
          C("repeats", "Repeats", Unit::Count, "How often that part comes in a row",
            [](const ReplayedGraph& row) { return when(row.period > 0, row.repeats); }),
      });
}

Columns<PhaseDetails> phaseColumns(Output output) {
  using C = TableColumn<PhaseDetails>;
  const auto time = [](const char* id, const char* title, const char* meaning, double Spread::* figure) {
    return C(id, title, Unit::Nanoseconds, meaning,
             [figure](const PhaseDetails& row) { return row.times.elapsed.*figure; });
  };
  return columnsIn<PhaseDetails>(
      output, {
                  C("phase", "Phase", Unit::None, "Prefill, decode or mixed",
                    [](const PhaseDetails& row) {
                      return row.times.phase;
                    }).shownAs([](const PhaseDetails& row) { return stepNounOf(row.times.phase) + 's'; }),
                  C("steps", "Steady", Unit::Count, "The steps that the figures are of",
                    [](const PhaseDetails& row) { return row.times.count; }),
                  time("p50_ns", "p50", "The median elapsed time", &Spread::p50Ns),
                  C("p90_ns", "p90", Unit::Nanoseconds, "By nearest rank", &PhaseDetails::p90Ns),
                  time("p99_ns", "p99", "By nearest rank; with under 100 steps, the longest", &Spread::p99Ns),
                  C("tokens_per_second", "Tokens/s", Unit::PerSecond, "Their tokens over their time",
                    &PhaseDetails::tokensPerSecond)
                      .formattedBy(formatSignificant),
                  time("min_ns", "Min", "The shortest", &Spread::minNs),
                  time("max_ns", "Max", "The longest", &Spread::maxNs),
              });
}

Columns<CollectiveRow> collectiveColumns(Output output) {
  using C = TableColumn<CollectiveRow>;
  const auto isSized = [](const CollectiveRow& row) { return row.bytes > 0; };
  Columns<CollectiveRow> columns = {
      C("kind", output == Window ? "Kind and process group" : "Kind", Unit::None, "The kind of collective",
        &CollectiveRow::kind),
      C("group", "Group", Unit::None, "Its process group",
        [](const CollectiveRow& row) {
          return unlessEmpty(row.group);
        }).only({Json, Text}),
      C("ranks", "Ranks", Unit::Count, "The size of the group", &CollectiveRow::ranks).only({Json}),
      C("count", "Calls", Unit::Count, "The number of calls", &CollectiveRow::calls),
      C("bytes", "Bytes", Unit::Bytes, "Of the calls whose size was recorded",
        [=](const CollectiveRow& row) { return when(isSized(row), row.bytes); }),
      C("total_ns", "Time", Unit::Nanoseconds, "The sum of the calls' lengths", &CollectiveRow::ns),
      C("exposed_ns", "Exposed", Unit::Nanoseconds, "While nothing computed", &CollectiveRow::exposedNs),
      C("algorithm_bytes_per_second", "Algorithm", Unit::BytesPerSecond,
        "Bytes over time, the wait for late ranks included", &CollectiveRow::algorithmBytesPerSecond)
          .expectedIf(isSized),
      C("bus_bytes_per_second", "Bus", Unit::BytesPerSecond,
        "The algorithm's rate, times the share of the bytes that each link carries", &CollectiveRow::busBytesPerSecond)
          .expectedIf(isSized),
  };
  if (output == Window) return columnsIn(output, std::move(columns), {"kind", "total_ns", "exposed_ns"});
  return columnsIn(output, std::move(columns));
}

Columns<MemoryPeak> memoryColumns(Output output, const Profile& profile) {
  using C = TableColumn<MemoryPeak>;
  constexpr size_t kLongestName = 60;
  Columns<MemoryPeak> columns = {
      C("name", "Memory", Unit::None, "The allocator",
        [&profile](const MemoryPeak& row) { return profile.series[row.series].name; }),
      C("peak_bytes", "Peak", Unit::Bytes, "The most that was in use",
        [](const MemoryPeak& row) { return row.peak.value; }),
      C("at_ns", "At", Unit::Nanoseconds, "When that was, from the profile's start",
        [&profile](const MemoryPeak& row) { return profile.clock.toNs(row.peak.time); }),
      C("running_op", "Running", Unit::None, "The first of the ops that ran then",
        [&profile](const MemoryPeak& row) {
          return row.running.empty()
                     ? ""
                     : truncated(profile.shortNameOf(profile.ops[row.running[0].op].name), kLongestName);
        }).only({Text}),
  };
  if (output == Text) return columnsIn(output, std::move(columns), {kOtherColumns, "name", "running_op"});
  return columnsIn(output, std::move(columns));
}

Columns<ThreadTimes> threadColumns(Output output, const Profile& profile) {
  using C = TableColumn<ThreadTimes>;
  return columnsIn<ThreadTimes>(
      output,
      {
          C("name", "Thread", Unit::None, "The thread",
            [&profile](const ThreadTimes& row) { return profile.tracks[row.track].name; }),
          C("busy_ns", "Busy", Unit::Nanoseconds, "Within its blocks", &ThreadTimes::busyNs).only({Window}),
          C("blocks", "Blocks", Unit::Count, "The blocks that it computed", &ThreadTimes::blocks),
          C("pack_ns", "Pack", Unit::Nanoseconds, "Copying, within its blocks", &ThreadTimes::packNs)
              .only({Json, Text}),
          C("wait_ns", "Wait", Unit::Nanoseconds, "Waiting, within its blocks", &ThreadTimes::waitNs)
              .only({Json, Text}),
          C("kernel_ns", "Kernel", Unit::Nanoseconds, "The rest of its blocks", &ThreadTimes::kernelNs)
              .only({Json, Text}),
          C("idle_ns", "Idle", Unit::Nanoseconds, "Outside its blocks", &ThreadTimes::idleNs).only({Json, Text}),
      });
}

Columns<Finding> findingColumns(Output output) {
  using C = TableColumn<Finding>;
  const auto ofPrice = [](auto field) {
    return [field](const Finding& row) { return row.price ? std::optional(*row.price.*field) : std::nullopt; };
  };
  return columnsIn<Finding>(
      output, {
                  C("id", "Rule", Unit::None, "The rule that found it", &Finding::id),
                  C("text", "Finding", Unit::None, "Its title, evidence and advice",
                    [](const Finding& row) { return row.title + ". " + row.text + ' ' + row.advice; }),
                  C("title", "Title", Unit::None, "What is wrong", &Finding::title),
                  C("advice", "Advice", Unit::None, "What to try", &Finding::advice),
                  C("cost_ns", "Cost", Unit::Nanoseconds, "The time that it costs", &Finding::costNs).expected(),
                  C("cost_per_step_ns", "Cost a step", Unit::Nanoseconds, "The time that it costs in a steady step",
                    &Finding::costPerStepNs),
                  C("count", "Count", Unit::Count, "How often it happened", &Finding::count),
                  C("price", "Price", Unit::None, "What a replay says of mending it", ofPrice(&Price::text)),
                  C("change", "Change", Unit::None, "That was replayed", ofPrice(&Price::change)),
                  C("measured_ns", "Measured", Unit::Nanoseconds, "The mean step", ofPrice(&Price::measuredNs)),
                  C("predicted_ns", "Predicted", Unit::Nanoseconds, "The mean step with that change",
                    ofPrice(&Price::predictedNs)),
              });
}

}  // namespace opscope
