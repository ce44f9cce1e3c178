#include "model/tables/answers/diff_answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

#include "model/digest/compare/wording.h"
#include "model/tables/comparison_columns.h"
#include "model/tables/json.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

Json listOf(const Comparison& comparison, std::span<const ComparedItem> rows) {
  return jsonRows(tableFrom(comparisonColumns(Output::Json, comparison), [rows](const auto& add) {
    for (const ComparedItem& row : rows) add(&row);
  }));
}

std::string gateText(const Gate& gate) {
  if (!gate.percent) return {};
  return fmt::format("The gate at {}% {}.", formatPlain(*gate.percent), gate.regressed ? "tripped" : "passed");
}

// The rows that changed, or the first `top` of them, and then what is left out. The device's and the host's ops cover
// the same wall time, so each have a table of their own.
std::string changesText(const Comparison& comparison, size_t top,
                        const std::function<std::string(const TextTable&)>& write) {
  const auto hasChanged = [](const ComparedItem& row) { return row.change.verdict != Verdict::Same; };
  RowChoice choice = chooseRows(comparison.items, top, hasChanged);
  choice.moreSame = std::ranges::count_if(comparison.items, std::not_fn(hasChanged));
  if (choice.rows.empty() && choice.moreChanged == 0) return "Nothing changed enough to be listed.";
  std::map<Section, std::vector<const ComparedItem*>> sections;
  for (const ComparedItem* row : choice.rows)
    sections[row->item().kind == RunItem::Kind::Op ? row->item().section : Section::Untimed].push_back(row);
  std::string text;
  for (const auto& [section, rows] : sections) {
    TextTable table = textTableOf(comparisonColumns(Output::Text, comparison, rows), rows);
    if (sections.size() > 1 && section != Section::Untimed) table.headings[0].title = titleOf(section);
    text += (text.empty() ? "" : "\n") + write(table);
  }
  return text + remainderText(choice);
}

}  // namespace

std::string diffJson(const Comparison& comparison, const Gate& gate, std::optional<size_t> top) {
  const Difference& overall = comparison.overall;
  Json json = {{"schema", 1},
               {"regressed", gate.regressed},
               {"per", idOf(comparison.basis)},
               {"baselines", comparison.baselineFiles.size()},
               {"by", comparison.by ? idOf(*comparison.by) : (comparison.byClass ? "class" : "op")}};
  json["overall"] = {{"name", jsonText(comparison.measure)},
                     {"verdict", idOf(overall.verdict)},
                     {"base_ns", jsonNs(overall.base)},
                     {"new_ns", jsonNs(overall.next)},
                     {"noise_ns", jsonNs(overall.noise)}};
  if (const auto& sum = comparison.ofOwners)
    json[std::string(idOf(comparison.items[0].item().section))] = {{"base_ns", jsonNs(sum->base)},
                                                                   {"new_ns", jsonNs(sum->next)}};
  if (const auto [base, next] = comparison.ranks; base > 1 || next > 1) json["ranks"] = {{"base", base}, {"new", next}};
  if (comparison.shift) json["shared_factor"] = jsonNumber(comparison.shift);
  json["notes"] = jsonTexts(caveatsOf(comparison));
  json["ops"] = listOf(comparison, topOf(comparison.items, top));
  json["classes"] = listOf(comparison, comparison.classes);
  return indentedText(json) + '\n';
}

std::string diffText(const Comparison& comparison, const Gate& gate, size_t top) {
  return fmt::format("{}.{}{}\n{}\n\n{}\n", headlineOf(comparison), gate.percent ? " " : "", gateText(gate),
                     fmt::join(caveatsOf(comparison), "\n"),
                     changesText(comparison, top, [](const TextTable& table) { return alignedText(table); }));
}

std::string diffMarkdown(const Comparison& comparison, const Gate& gate, size_t top) {
  return fmt::format("### {}\n\n{}{}\n\n{}\n", headlineOf(comparison),
                     gate.percent ? "**" + gateText(gate) + "** " : "", fmt::join(caveatsOf(comparison), " "),
                     changesText(comparison, top, [](const TextTable& table) { return markdownTable(table) + '\n'; }));
}

}  // namespace opscope
