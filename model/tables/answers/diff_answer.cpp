#include "model/tables/answers/diff_answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/digest/compare/wording.h"
#include "model/tables/answers/ops_answer.h"
#include "model/tables/text_table.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope::cli {
namespace {

void writeRow(JsonWriter& json, const ComparedItem& row) {
  const RunItem& item = row.item();
  const bool isTime = item.unit == Unit::Nanoseconds;
  json.beginObject(JsonWriter::Layout::OneLine).key("name").text(item.name);
  json.key("verdict").text(idOf(row.change.verdict)).key("base_ns").nanoseconds(isTime ? row.change.base : 0);
  json.key("new_ns").nanoseconds(isTime ? row.change.next : 0).key("kind").text(idOf(item.kind));
  if (!isTime) {
    json.key("unit").text(idOf(item.unit)).key("base").number(row.change.base).key("new").number(row.change.next);
  }
  if (row.change.noise) json.key(isTime ? "noise_ns" : "noise").number(row.change.noise);
  if (item.kind == RunItem::Kind::Op) {
    json.key("class").text(idOf(item.opClass)).key("section").text(idOf(item.section));
    if (!row.base.name.empty() && row.base.name != item.name) json.key("base_name").text(row.base.name);
  }
  if (item.calls) {
    json.key("base_calls").number(row.base.calls.value_or(0)).key("new_calls").number(row.next.calls.value_or(0));
  }
  if (const std::string cause = causeText(row); !cause.empty()) json.key("cause").text(cause);
  json.end();
}

std::string gateText(const Gate& gate) {
  if (!gate.percent) return {};
  return fmt::format("The gate at {}% {}.", formatPlain(*gate.percent), gate.regressed ? "tripped" : "passed");
}

// The rows that changed, or the first `top` of them; `rest` says what is left out.
TextTable changesTable(const Comparison& comparison, size_t top, std::string& rest) {
  constexpr size_t kLongestName = 72;
  const auto hasChanged = [](const ComparedItem& row) { return row.change.verdict != Verdict::Same; };
  RowChoice choice = chooseRows(comparison.items, top, hasChanged);
  choice.moreSame = std::ranges::count_if(comparison.items, std::not_fn(hasChanged));
  TextTable table{{{"Name"}, {"Base", true}, {"New", true}, {"Change", true}, {.title = "Verdict", .ours = true}}};
  for (const ComparedItem* row : choice.rows) {
    const Unit unit = row->item().unit;
    const auto figure = [&](double value, Verdict absent) {
      return row->change.verdict == absent ? "-" : formatFigure(comparison, value, unit);
    };
    std::string name = shortName(row->item().name);
    const auto isAlike = [&](const ComparedItem* other) {
      return other != row && shortName(other->item().name) == name;
    };
    if (std::ranges::any_of(choice.rows, isAlike))
      name = row->item().note.empty() ? row->item().name : fmt::format("{} {}", name, row->item().note);
    table.rows.push_back({truncated(name, kLongestName), figure(row->change.base, Verdict::Added),
                          figure(row->change.next, Verdict::Removed), formatChange(comparison, row->change, unit),
                          verdictWithCause(*row)});
  }
  rest = choice.rows.empty() && choice.moreChanged == 0 ? "Nothing changed enough to be listed."
                                                        : opscope::remainderText(choice);
  return table;
}

}  // namespace

std::string diffJson(const Comparison& comparison, const Gate& gate, std::optional<size_t> top) {
  JsonWriter json;
  const Change& overall = comparison.overall;
  json.beginObject().key("schema").integer(1).key("regressed").boolean(gate.regressed);
  json.key("per").text(idOf(comparison.basis)).key("baselines").integer(std::ssize(comparison.baselineFiles));
  json.key("by").text(comparison.byClass ? "class" : "op").key("overall").beginObject(JsonWriter::Layout::OneLine);
  json.key("name").text(comparison.measure).key("verdict").text(idOf(overall.verdict));
  json.key("base_ns").nanoseconds(overall.base).key("new_ns").nanoseconds(overall.next);
  json.key("noise_ns").nanoseconds(overall.noise).end();
  if (comparison.shift) json.key("shared_factor").number(comparison.shift);
  json.key("notes").beginArray();
  for (const std::string& caveat : caveatsOf(comparison)) json.text(caveat);
  json.end().key("ops").beginArray();
  for (const ComparedItem& row : topOf(comparison.items, top)) writeRow(json, row);
  json.end().key("classes").beginArray();
  for (const ComparedItem& row : comparison.classes) writeRow(json, row);
  return json.end().end().result();
}

std::string diffText(const Comparison& comparison, const Gate& gate, size_t top) {
  std::string rest;
  const TextTable table = changesTable(comparison, top, rest);
  return fmt::format("{}.{}{}\n{}\n\n{}{}\n", headlineOf(comparison), gate.percent ? " " : "", gateText(gate),
                     fmt::join(caveatsOf(comparison), "\n"), table.rows.empty() ? "" : alignedText(table), rest);
}

std::string diffMarkdown(const Comparison& comparison, const Gate& gate, size_t top) {
  std::string rest;
  const TextTable table = changesTable(comparison, top, rest);
  return fmt::format("### {}\n\n{}{}\n\n{}{}\n", headlineOf(comparison),
                     gate.percent ? "**" + gateText(gate) + "** " : "", fmt::join(caveatsOf(comparison), " "),
                     table.rows.empty() ? "" : markdownTable(table) + '\n', rest);
}

}  // namespace opscope::cli
