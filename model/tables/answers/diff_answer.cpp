#include "model/tables/answers/diff_answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

// The rows that changed, or the first `top` of them; `rest` says what is left out.
TextTable changesTable(const Comparison& comparison, size_t top, std::string& rest) {
  const auto hasChanged = [](const ComparedItem& row) { return row.change.verdict != Verdict::Same; };
  RowChoice choice = chooseRows(comparison.items, top, hasChanged);
  choice.moreSame = std::ranges::count_if(comparison.items, std::not_fn(hasChanged));
  rest =
      choice.rows.empty() && choice.moreChanged == 0 ? "Nothing changed enough to be listed." : remainderText(choice);
  return textTableOf(comparisonColumns(Output::Text, comparison, choice.rows), choice.rows);
}

}  // namespace

std::string diffJson(const Comparison& comparison, const Gate& gate, std::optional<size_t> top) {
  const Change& overall = comparison.overall;
  Json json = {{"schema", 1},
               {"regressed", gate.regressed},
               {"per", idOf(comparison.basis)},
               {"baselines", comparison.baselineFiles.size()},
               {"by", comparison.byClass ? "class" : "op"}};
  json["overall"] = {{"name", jsonText(comparison.measure)},
                     {"verdict", idOf(overall.verdict)},
                     {"base_ns", jsonNs(overall.base)},
                     {"new_ns", jsonNs(overall.next)},
                     {"noise_ns", jsonNs(overall.noise)}};
  if (comparison.shift) json["shared_factor"] = jsonNumber(comparison.shift);
  json["notes"] = jsonTexts(caveatsOf(comparison));
  json["ops"] = listOf(comparison, topOf(comparison.items, top));
  json["classes"] = listOf(comparison, comparison.classes);
  return indentedText(json) + '\n';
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

}  // namespace opscope
