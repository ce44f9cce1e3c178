#include "model/tables/answers/ops_answer.h"

#include <fmt/format.h>

#include "model/tables/op_columns.h"

namespace opscope {

std::string remainderText(size_t size, size_t top) {
  return size > top ? fmt::format("  and {} more\n", size - top) : "";
}

std::string opsCsv(std::span<const Capture> profiles, const OpRowsOf& rowsOf, const OpListing& listing,
                   std::optional<size_t> top) {
  if (profiles.empty()) return {};
  const auto tableFor = [&](const Profile& profile, std::span<const OpRow> rows) {
    return tableOf(opColumns(Output::Data, profile, listing), rows);
  };
  const auto forEachRow = [&](const Table::Sink& add) {
    for (const Capture& profile : profiles) {
      const std::vector<OpRow> rows = rowsOf(*profile);
      tableFor(*profile, topOf(rows, top)).forEachRow(add);
    }
  };
  std::string text;
  writeCsv({tableFor(*profiles[0], {}).columns, forEachRow}, [&](std::string_view line) { text += line; });
  return text;
}

std::string opsText(const Profile& profile, const std::vector<OpRow>& rows, OpListing listing,
                    std::optional<size_t> top) {
  const GroupBy by = listing.by;
  listing.withSpread = std::ranges::any_of(rows, [](const OpRow& row) { return row.spread.has_value(); });
  std::string text;
  for (const Section section : kListedSections) {
    std::vector<OpRow> own;
    std::ranges::copy_if(rows, std::back_inserter(own), [&](const OpRow& row) { return row.section == section; });
    if (own.empty()) continue;
    listing.withPath = hasPathTimes(own);
    listing.selfNs = 0;

    for (const OpRow& row : own) listing.selfNs += row.selfNs;
    const TextTable table = textTableOf(opColumns(Output::Text, profile, listing), topOf(own, top));
    const std::string sum =
        section == Section::Untimed ? "" : fmt::format(": {} of self time", profile.clock.format(listing.selfNs));
    const std::string coverage = coverageText(own, by);
    text += fmt::format("\n{}{}{}\n{}{}", titleOf(section), sum, coverage.empty() ? "" : ", of which " + coverage,
                        alignedText(table), remainderText(own.size(), table.rows.size()));
    for (const OpRow& row : topOf(own, top)) {
      const std::optional<Unowned> reason = isAttribution(by) && !row.owned ? fromId<Unowned>(row.name) : std::nullopt;
      if (reason > Unowned::NotRecorded) text += fmt::format("{}: {}\n", row.name, titleOf(*reason));
    }
  }
  return text.empty() ? "\nNo ops in this scope.\n" : text;
}

}  // namespace opscope
