#include "model/tables/answers/ops_answer.h"

#include <fmt/format.h>

#include "model/digest/digest.h"
#include "model/tables/text_table.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope::cli {
namespace {

void writeMeasures(JsonWriter& json, const Profile& profile, const OpRow& row) {
  if (std::ranges::none_of(row.measures, &MeasureSum::calls)) return;
  json.key("measures").beginArray(JsonWriter::Layout::OneLine);
  for (MeasureId id = 0; id < row.measures.size(); ++id) {
    if (row.measures[id].calls == 0) continue;
    json.beginObject(JsonWriter::Layout::OneLine).key("name").text(profile.measures[id].name);
    json.key("unit").text(idOf(profile.measures[id].unit)).key("count").integer(row.measures[id].calls);
    json.key("sum").number(row.measures[id].sum).end();
  }
  json.end();
}

}  // namespace

std::string remainderText(size_t size, size_t top) {
  return size > top ? fmt::format("  and {} more\n", size - top) : "";
}

std::string profilesJson(std::span<const Capture> profiles,
                         const std::function<void(JsonWriter&, const Capture&)>& writeKeys) {
  JsonWriter json;
  json.beginObject().key("schema").integer(1).key("profiles").beginArray();
  for (const auto& profile : profiles) {
    json.beginObject().key("file").text(profile->file).key("format").text(profile->format).key("warnings").beginArray();
    for (const std::string& warning : profile->warnings) json.text(warning);
    json.end();
    if (profile.digest() != nullptr && profile.digest()->isFromFile())
      json.key("source_format").text(profile.digest()->sourceFormat);
    if (!profile->label.empty()) json.key("label").text(profile->label);
    if (profile->clock.kind == Clock::Kind::Samples)
      json.key("estimated_ns_per_sample").nanoseconds(Clock::kNsPerSample);
    writeKeys(json, profile);
    json.end();
  }
  return json.end().end().result();
}

void writeOpKeys(JsonWriter& json, const Profile& profile, const OpRow& row, GroupBy by) {
  const Op& op = profile.ops[row.op];
  const bool isOneOp = by == GroupBy::Name || by == GroupBy::Shape;
  const auto optionalText = [&](std::string_view key, const std::string& text) {
    if (!text.empty()) json.key(key).text(text);
  };
  json.key("name").text(row.name);
  if (row.oneCategory) json.key("category").text(op.category);
  if (isOneOp || row.oneClass) json.key("class").text(idOf(op.opClass));
  json.key("side").text(idOf(row.side)).key("section").text(idOf(row.section)).key("count").integer(row.count);
  json.key("total_ns").nanoseconds(row.totalNs).key("self_ns").nanoseconds(row.selfNs);
  if (profile.clock.kind == Clock::Kind::Samples) {
    json.key("samples")
        .number(row.totalNs / Clock::kNsPerSample)
        .key("self_samples")
        .number(row.selfNs / Clock::kNsPerSample);
  }
  if (row.work.ns > 0) {
    json.key("flops")
        .number(row.work.flops)
        .key("bytes")
        .number(row.work.bytes)
        .key("cost_is_estimate")
        .boolean(row.work.estimated);
    json.key("flops_per_second")
        .number(row.work.flopsPerSecond())
        .key("bytes_per_second")
        .number(row.work.bytesPerSecond());
  }
  writeMeasures(json, profile, row);
  optionalText("shape", row.shape);
  if (!isOneOp) return;
  if (op.traits.contains(Trait::GuessedClass)) json.key("class_is_guess").boolean(true);
  optionalText("type", op.type);
  optionalText("inputs", op.origin().inputShapes);
  if (!op.origin().inputShapes.empty()) optionalText("outputs", op.origin().shape);
  optionalText("program", op.origin().program);
  optionalText("framework_op", op.origin().frameworkOp);
  optionalText("source", op.origin().source);
}

std::string opTablesText(const Profile& profile, const std::vector<OpRow>& rows, GroupBy by,
                         std::optional<size_t> top) {
  constexpr size_t kNameWidth = 72;
  const bool withSpread = std::ranges::any_of(rows, [](const OpRow& row) { return row.spread.has_value(); });
  std::string text;
  for (const Section section : kListedSections) {
    std::vector<OpRow> own;
    std::ranges::copy_if(rows, std::back_inserter(own), [&](const OpRow& row) { return row.section == section; });
    if (own.empty()) continue;
    double selfNs = 0;
    for (const OpRow& row : own) selfNs += row.selfNs;
    const bool withCalls = profile.clock.kind != Clock::Kind::Samples;
    TextTable table{{{"Self", true}, {"Share", true}, {"Total", true}}};
    if (withCalls) table.headings.insert(table.headings.end(), {{"Calls", true}, {"Mean", true}});
    if (withSpread) table.headings.insert(table.headings.end(), {{"p50", true}, {"p99", true}, {"Max", true}});
    table.headings.insert(table.headings.end(), {{"Class"}, {std::string(titleOf(by))}});
    for (const OpRow& row : topOf(own, top)) {
      const auto timeText = [&](double ns) { return section == Section::Untimed ? "-" : profile.clock.format(ns); };
      std::vector<std::string> cells = {timeText(row.selfNs), selfNs > 0 ? formatPercent(row.selfNs / selfNs) : "-",
                                        timeText(row.totalNs)};
      if (withCalls) cells.insert(cells.end(), {formatCount(row.count), timeText(row.meanNs())});
      for (const auto figure : {&Spread::p50Ns, &Spread::p99Ns, &Spread::maxNs}) {
        if (withSpread) cells.push_back(row.spread ? formatDuration(*row.spread.*figure) : "-");
      }
      cells.push_back(classOf(profile, row));
      cells.push_back(truncated(shortName(row.name), kNameWidth) + "  " + truncated(row.shape, kNameWidth));
      table.rows.push_back(std::move(cells));
    }
    const std::string sum =
        section == Section::Untimed ? "" : fmt::format(": {} of self time", profile.clock.format(selfNs));
    text += fmt::format("\n{}{}\n{}{}", titleOf(section), sum, alignedText(table),
                        remainderText(own.size(), table.rows.size()));
  }
  return text.empty() ? "\nNo ops in this scope.\n" : text;
}

}  // namespace opscope::cli
