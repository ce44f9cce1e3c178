#include "app/cli/op_output.h"

#include <fmt/format.h>

#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/table.h"

namespace opscope::cli {

std::string categoryOf(const Profile& profile, const OpRow& row) {
  return row.oneCategory ? profile.ops[row.op].category : "";
}

std::string classOf(const Profile& profile, const OpRow& row) {
  return std::string(row.oneClass ? idOf(profile.ops[row.op].opClass) : "");
}

std::string profilesJson(const Profiles& profiles, const std::function<void(JsonWriter&, const Profile&)>& writeKeys) {
  JsonWriter json;
  json.beginObject().key("schema").integer(1).key("profiles").beginArray();
  for (const auto& profile : profiles) {
    json.beginObject().key("file").text(profile->file).key("format").text(profile->format).key("warnings").beginArray();
    for (const std::string& warning : profile->warnings) json.text(warning);
    json.end();
    if (!profile->label.empty()) json.key("label").text(profile->label);
    writeKeys(json, *profile);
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
  optionalText("shape", row.shape);
  if (!isOneOp) return;
  optionalText("type", op.type);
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
    TextTable table{{{"Self", true}, {"Share", true}, {"Total", true}, {"Calls", true}, {"Mean", true}}};
    if (withSpread) table.headings.insert(table.headings.end(), {{"p50", true}, {"p99", true}, {"Max", true}});
    table.headings.insert(table.headings.end(), {{"Class"}, {std::string(titleOf(by))}});
    for (const OpRow& row : topOf(own, top)) {
      std::vector<std::string> cells = {formatDuration(row.selfNs), formatPercent(selfNs > 0 ? row.selfNs / selfNs : 0),
                                        formatDuration(row.totalNs), formatCount(row.count),
                                        formatDuration(row.meanNs())};
      for (const auto figure : {&Spread::p50Ns, &Spread::p99Ns, &Spread::maxNs}) {
        if (withSpread) cells.push_back(row.spread ? formatDuration(*row.spread.*figure) : "-");
      }
      cells.push_back(classOf(profile, row));
      cells.push_back(truncated(shortName(row.name), kNameWidth) + "  " + truncated(row.shape, kNameWidth));
      table.rows.push_back(std::move(cells));
    }
    text += fmt::format("\n{}: {} of self time\n{}", titleOf(section), formatDuration(selfNs), alignedText(table));
    if (table.rows.size() < own.size()) text += fmt::format("  and {} more\n", own.size() - table.rows.size());
  }
  return text.empty() ? "\nNo ops in this scope.\n" : text;
}

}  // namespace opscope::cli
