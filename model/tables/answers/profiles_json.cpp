#include "model/tables/answers/profiles_json.h"

#include <absl/strings/str_replace.h>

#include <nlohmann/json.hpp>

#include "model/digest/digest.h"
#include "model/tables/answers/ops_answer.h"
#include "model/tables/answers/summary_answer.h"
#include "model/tables/json.h"
#include "model/tables/metric_columns.h"
#include "model/tables/op_columns.h"
#include "model/tables/summary_columns.h"
#include "model/text/numbers.h"

// The JSON of `summary` and of `ops`, which share the document around each profile's own keys.
namespace opscope {
namespace {

constexpr Output kJson = Output::Json;

template <typename Row>
Json listOf(Columns<Row> columns, std::span<const std::type_identity_t<Row>> rows) {
  return jsonRows(tableOf(std::move(columns), rows));
}

void appendUnlessEmpty(Json& object, std::string_view key, Json value) {
  if (!value.empty()) append(object, key, std::move(value));
}

Json headOf(const Capture& profile) {
  constexpr size_t kMostKeys = 32;
  Json json = jsonObject(kMostKeys);
  json["file"] = jsonText(profile->file);
  json["format"] = jsonText(profile->format);
  json["warnings"] = jsonTexts(profile->warnings);
  if (profile.digest() != nullptr && profile.digest()->isFromFile())
    json["source_format"] = jsonText(profile.digest()->sourceFormat);
  if (!profile->label.empty()) json["label"] = jsonText(profile->label);
  if (profile->clock.kind == Clock::Kind::Samples) json["estimated_ns_per_sample"] = jsonNs(Clock::kNsPerSample);
  return json;
}

// Each profile becomes text before the next is looked at, as the trees of a thousand would take several times the room.
Json measuresOf(const Profile& profile, const OpRow& row) {
  Json list = Json::array();
  for (MeasureId id = 0; id < row.measures.size(); ++id) {
    if (row.measures[id].calls == 0) continue;
    list.push_back({{"name", jsonText(profile.measures[id].name)},
                    {"unit", idOf(profile.measures[id].unit)},
                    {"count", row.measures[id].calls},
                    {"sum", jsonNumber(row.measures[id].sum)}});
  }
  return list;
}

Json opsOf(const Profile& profile, std::span<const OpRow> rows, const OpListing& listing) {
  Json list = listOf(opColumns(kJson, profile, listing), rows);
  for (size_t index = 0; index < rows.size(); ++index)
    appendUnlessEmpty(list[index], "measures", measuresOf(profile, rows[index]));
  return list;
}

Json memoryOf(const Profile& profile, const std::vector<MemoryPeak>& peaks) {
  Json list = listOf(memoryColumns(kJson, profile), peaks);
  for (size_t index = 0; index < peaks.size(); ++index) {
    Json& running = list[index]["running"] = Json::array();
    for (const MemoryPeak::Call& call : peaks[index].running) running.push_back(jsonText(profile.ops[call.op].name));
  }
  return list;
}

Json distributionsOf(const std::vector<Distribution>& metrics) {
  Json list = jsonRows(tableFrom(distributionColumns(kJson), [&](const auto& add) {
    for (const Distribution& metric : metrics) add(&metric);
  }));
  for (size_t index = 0; index < metrics.size(); ++index) {
    Json& points = list[index]["percentiles"] = jsonObject(metrics[index].percentiles.size());
    for (const Percentile& point : metrics[index].percentiles)
      append(points, formatPlain(point.percent), jsonNumber(point.at.value));
  }
  return list;
}

Json peaksOf(const Roof& roof) {
  Json json = {{"model", jsonText(roof.model)},
               {"origin", idOf(roof.computeOrigin ? *roof.computeOrigin : *roof.bandwidthOrigin)},
               {"sure", roof.sure}};
  if (!roof.source.empty()) json["source"] = roof.source;
  if (roof.bandwidthOrigin) {
    json["bandwidth_origin"] = idOf(*roof.bandwidthOrigin);
    json["bytes_per_second"] = jsonNumber(roof.bytesPerSecond);
  }
  Json& rates = json["flops_per_second"] = jsonObject(kNumberFormats.size());
  for (const NumberFormat format : kNumberFormats) {
    if (roof.flopsPerSecond[format] > 0) append(rates, idOf(format), jsonNumber(roof.flopsPerSecond[format]));
  }
  return json;
}

void addOps(Json& json, const Profile& profile, const Summary& summary, std::optional<size_t> top) {
  const Breakdown& breakdown = summary.breakdown;
  const Columns<Share> shares = shareColumns(kJson, profile, "Name", breakdown.selfNs);
  appendUnlessEmpty(json, "ops", opsOf(profile, topOf(summary.ops, top), {.withSpread = false}));
  appendUnlessEmpty(json, "host_ops", opsOf(profile, topOf(summary.hostOps, top), {.withSpread = false}));
  appendUnlessEmpty(json, "categories", listOf(shares, topOf(breakdown.categories, top)));
  appendUnlessEmpty(json, "classes", listOf(shares, breakdown.classes));
  if (breakdown.rematerialisedNs) json["remat_ns"] = jsonNs(breakdown.rematerialisedNs);
  if (breakdown.offDutyNs) json["off_duty_ns"] = jsonNs(breakdown.offDutyNs);
}

void addActivity(Json& json, const Profile& profile, const Summary& summary) {
  appendUnlessEmpty(json, "steps", listOf(stepColumns(kJson, profile, !summary.devices.empty()), summary.steps.steps));
  if (const auto& steady = summary.steps.steady) {
    json["median_step_ns"] = jsonNs(summary.steps.medianMarkerNs);
    json["median_elapsed_ns"] = jsonNs(steady->p50Ns);
  }
  if (profile.hasTimeAxis()) json["steps_from"] = idOf(profile.stepSource);
  if (!profile.stepAnchor.empty()) json["steps_anchor"] = jsonText(profile.stepAnchor);
  if (!summary.devices.empty()) {
    const Columns<DeviceRow> columns = deviceColumns(kJson, profile);
    const std::vector<DeviceRow> rows = deviceRows(profile, summary);
    Json devices = listOf(columns, rows);
    for (size_t index = 0; index < rows.size(); ++index) {
      const Roof roof = rows[index].device == nullptr ? Roof() : roofOf(*rows[index].device, profile.givenPeaks);
      if (!roof.empty()) devices[index]["peaks"] = peaksOf(roof);
    }
    json["devices"] = std::move(devices);
    json["device"] = listOf(columns, std::vector<DeviceRow>{{"all", sumOf(summary.devices)}})[0];
  }
  if (const auto& idle = summary.idle) {
    json["idle_causes"] = {{"host_ns", jsonNs(idle->hostNs)},
                           {"sync_ns", jsonNs(idle->syncNs)},
                           {"gap_ns", jsonNs(idle->gapNs)},
                           {"unknown_ns", jsonNs(idle->unknownNs)}};
  }
  if (const auto mfu = mfuOf(summary.work, roofOf(profile))) json["mfu"] = jsonNumber(mfu);
  appendUnlessEmpty(json, "graphs", listOf(graphColumns(kJson, profile), profile.graphs));
  if (const auto duty = dutyCycleOf(profile)) json["duty_cycle"] = jsonNumber(duty);
  appendUnlessEmpty(json, "collectives", listOf(collectiveColumns(kJson), summary.collectives));
  appendUnlessEmpty(json, "memory", memoryOf(profile, summary.memory));
  appendUnlessEmpty(json, "threads", listOf(threadColumns(kJson, profile), summary.threads.threads));
}

void addMetrics(Json& json, const Profile& profile, const Summary& summary) {
  const MetricReport& report = profile.report;
  appendUnlessEmpty(json, "series", listOf(seriesColumns(kJson, profile), summary.series));
  appendUnlessEmpty(json, "distributions", distributionsOf(report.distributions));
  Json counters = jsonObject(report.counters.size());
  for (const Counter& counter : report.counters) append(counters, counter.name, counter.value);
  appendUnlessEmpty(json, "counters", std::move(counters));
  appendUnlessEmpty(json, "dumps", listOf(dumpColumns(kJson), report.dumps));
  if (profile.executions > 0) json["executions"] = profile.executions;
  appendUnlessEmpty(json, "totals", listOf(totalColumns(kJson), profile.totals));
}

std::string jsonOfEach(const EachProfile& eachProfile, const std::function<void(Json&, const Capture&)>& addKeys) {
  constexpr const char* kLineStart = "\n    ";
  std::string text = "{\n  \"schema\": 1,\n  \"profiles\": [";
  eachProfile([&](const Capture& profile) {
    Json json = headOf(profile);
    addKeys(json, profile);
    if (!text.ends_with('[')) text += ',';
    text += kLineStart;
    text += absl::StrReplaceAll(indentedText(json), {{"\n", kLineStart}});
  });
  text += "\n  ]\n}\n";
  return text;
}

}  // namespace

std::string profilesJson(std::span<const Capture> profiles, const std::function<void(Json&, const Capture&)>& addKeys) {
  return jsonOfEach([&](const auto& visit) { std::ranges::for_each(profiles, visit); }, addKeys);
}

std::string summaryJson(std::span<const Capture> profiles, const std::function<Summary(const Capture&)>& summaryOf,
                        std::optional<size_t> top) {
  return profilesJson(profiles, [&](Json& json, const Capture& capture) {
    const Profile& profile = *capture;
    const Summary summary = summaryOf(capture);
    if (profile.rank) json["rank"] = *profile.rank;
    if (profile.hasTimeAxis()) json["duration_ns"] = jsonNs(profile.clock.toNs(profile.duration));
    addOps(json, profile, summary, top);
    addActivity(json, profile, summary);
    addMetrics(json, profile, summary);
    json["findings"] = listOf(findingColumns(kJson), summary.findings);
  });
}

std::string opsJson(const EachProfile& eachProfile, const OpRowsOf& rowsOf, const OpListing& listing,
                    std::optional<size_t> top) {
  return jsonOfEach(eachProfile, [&](Json& json, const Capture& profile) {
    const std::vector<OpRow> rows = rowsOf(*profile);
    json["by"] = jsonText(idOf(listing.by));
    if (const auto share = attributedShareOf(rows, listing.by)) json["attributed_share"] = jsonNumber(share);
    json["ops"] = opsOf(*profile, topOf(rows, top), listing);
  });
}

}  // namespace opscope
