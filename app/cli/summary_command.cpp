#include <fmt/format.h>

#include "app/cli/op_output.h"
#include "model/analysis/summary.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/table.h"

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
  json.key("overlap_ns").nanoseconds(times.overlapNs);
}

void writeSummary(JsonWriter& json, const Profile& profile, const Summary& summary, std::optional<size_t> top) {
  const auto writeOp = [&](const OpRow& row) { writeOpKeys(json, profile, row, GroupBy::Name); };
  const auto writeShare = [&](const Share& share) {
    json.key("name").text(share.name).key("side").text(idOf(share.side)).key("self_ns").nanoseconds(share.selfNs);
  };
  json.key("duration_ns").nanoseconds(profile.clock.toNs(profile.duration));
  writeList(json, "ops", topOf(summary.ops, top), writeOp);
  writeList(json, "host_ops", topOf(summary.hostOps, top), writeOp);
  writeList(json, "categories", topOf(summary.breakdown.categories, top), writeShare);
  writeList(json, "classes", summary.breakdown.classes, writeShare);
  writeList(json, "steps", summary.steps, [&](const Step& step) {
    json.key("name").text(step.name).key("start_ns").nanoseconds(profile.clock.toNs(step.range.begin));
    json.key("duration_ns").nanoseconds(profile.clock.toNs(step.range.length()));
  });
  writeList(json, "devices", summary.devices,
            [&](const DeviceActivity& one) { writeDeviceKeys(json, profile.devices[one.device].name, one.times); });
  if (!summary.devices.empty()) {
    writeDeviceKeys(json.key("device").beginObject(kOneLine), "all", sumOf(summary.devices));
    json.end();
  }
  if (summary.breakdown.rematerialisedNs) json.key("remat_ns").nanoseconds(summary.breakdown.rematerialisedNs);
  if (summary.breakdown.offDutyNs) json.key("off_duty_ns").nanoseconds(summary.breakdown.offDutyNs);
  writeList(json, "threads", summary.threads.threads, [&](const ThreadTimes& thread) {
    json.key("name").text(profile.tracks[thread.track].name).key("blocks").integer(thread.blocks);
    json.key("pack_ns").nanoseconds(thread.packNs).key("wait_ns").nanoseconds(thread.waitNs);
    json.key("kernel_ns").nanoseconds(thread.kernelNs).key("idle_ns").nanoseconds(thread.idleNs);
  });
  writeList(json, "series", summary.series, [&](const SeriesSummary& one) {
    json.key("name").text(one.series->name).key("unit").text(idOf(one.series->unit));
    json.key("plot_hint").text(idOf(one.series->plotHint)).key("semantic").text(idOf(one.series->semantic));
    json.key("count").integer(one.count).key("min").number(one.min).key("max").number(one.max);
  });
}

std::string titled(std::string_view title, const TextTable& table) {
  return table.rows.empty() ? "" : fmt::format("\n{}\n{}", title, alignedText(table));
}

std::string classesText(const Profile& profile, const Summary& summary) {
  std::string text;
  for (const Section section : {Section::DeviceOps, Section::HostOps, Section::FrameworkOps}) {
    std::vector<OpRow> rows = summary.ops;
    std::erase_if(rows, [&](const OpRow& row) { return row.section != section; });
    const Breakdown breakdown = breakdownOf(profile, rows);
    TextTable table{{{"Self", true}, {"Share", true}, {"Class"}}};
    const auto add = [&](double selfNs, const std::string& name) {
      if (selfNs > 0) table.rows.push_back({formatDuration(selfNs), formatPercent(selfNs / breakdown.selfNs), name});
    };
    for (const Share& share : breakdown.classes) add(share.selfNs, share.name);
    add(breakdown.rematerialisedNs.value_or(0), "(of all these, rematerialised)");
    add(breakdown.offDutyNs.value_or(0), "(of all these, off duty)");
    text += titled(fmt::format("{} by class", titleOf(section)), table);
  }
  return text;
}

std::string threadsText(const Profile& profile, const ThreadBalance& balance) {
  TextTable table{{{"Thread"}, {"Blocks", true}, {"Pack", true}, {"Wait", true}, {"Kernel", true}, {"Idle", true}}};
  for (const ThreadTimes& thread : balance.threads) {
    table.rows.push_back({profile.tracks[thread.track].name, formatCount(thread.blocks), formatDuration(thread.packNs),
                          formatDuration(thread.waitNs), formatDuration(thread.kernelNs),
                          formatDuration(thread.idleNs)});
  }
  return titled(fmt::format("Threads: the busiest works {} times the mean", formatSignificant(balance.imbalance)),
                table);
}

std::string summaryText(const Profile& profile, const Summary& summary, size_t top) {
  std::string text = fmt::format("{}\n  {}, {}, {} on {}\n", printable(profile.file), profile.format,
                                 formatDuration(profile.clock.toNs(profile.duration)),
                                 countOf(static_cast<int64_t>(profile.slices.size()), "slice"),
                                 countOf(std::ssize(profile.tracks), "track"));
  for (const Property& fact : profile.facts) text += fmt::format("  {}: {}\n", fact.name, printable(fact.value));
  if (const auto& steps = summary.stepSpread) {
    text += fmt::format("  {}: median {}, from {} to {}\n", countOf(std::ssize(summary.steps), "step"),
                        formatDuration(steps->p50Ns), formatDuration(steps->minNs), formatDuration(steps->maxNs));
  }
  TextTable devices{{{"Device"},
                     {"Span", true},
                     {"Busy", true},
                     {"Idle", true},
                     {"Compute", true},
                     {"Comm", true},
                     {"Overlap", true}}};
  for (const auto& [device, times] : summary.devices) {
    devices.rows.push_back({profile.devices[device].name, formatDuration(times.spanNs),
                            formatPercent(times.busyShare()), formatDuration(times.idleNs),
                            formatDuration(times.computeNs), formatDuration(times.commNs),
                            formatDuration(times.overlapNs)});
  }
  TextTable series{{{"Min", true}, {"Max", true}, {"Samples", true}, {"Series"}}};
  for (const SeriesSummary& one : topOf(summary.series, top)) {
    series.rows.push_back({formatValue(one.min, one.series->unit), formatValue(one.max, one.series->unit),
                           formatCount(one.count), one.series->name});
  }
  std::vector<OpRow> rows = summary.ops;
  rows.insert(rows.end(), summary.hostOps.begin(), summary.hostOps.end());
  return text + titled("Devices", devices) + threadsText(profile, summary.threads) + classesText(profile, summary) +
         opTablesText(profile, rows, GroupBy::Name, top) + titled("Series", series);
}

void run(Invocation& invocation) {
  constexpr size_t kRowsForPeople = 10;
  const std::optional<size_t> top = invocation.count("top");
  const Profiles profiles = invocation.load();
  const auto summaryOf = [&](const Profile& profile) { return summarise(profile, invocation.scopeIn(profile)); };
  if (invocation.isSet("json") && !profiles.empty()) {
    return invocation.print(profilesJson(profiles, [&](JsonWriter& json, const Profile& profile) {
      writeSummary(json, profile, summaryOf(profile), top);
    }));
  }
  for (const auto& profile : profiles) {
    invocation.print((profile == profiles[0] ? "" : "\n") +
                     summaryText(*profile, summaryOf(*profile), top.value_or(kRowsForPeople)));
  }
}

}  // namespace

Subcommand summaryCommand() {
  return {"summary",
          "Shows steps, device time, classes and the most costly ops.",
          "opscope summary trace.json.gz --top 5",
          {{"json", "Write JSON, in nanoseconds."},
           {"top", "Only the first N ops and categories (for text, 10 unless given).", "N"}},
          run};
}

}  // namespace opscope::cli
