#include "model/tables/answers/ops_answer.h"

#include <fmt/format.h>

#include "model/tables/op_columns.h"

namespace opscope {

std::string remainderText(size_t size, size_t top) {
  return size > top ? fmt::format("  and {} more\n", size - top) : "";
}

std::string opsCsv(const EachProfile& eachProfile, const OpRowsOf& rowsOf, const OpListing& listing,
                   std::optional<size_t> top) {
  std::string text;
  eachProfile([&](const Capture& profile) {
    const std::vector<OpRow> rows = rowsOf(*profile);
    bool repeatsHead = !text.empty();
    writeCsv(tableOf(opColumns(Output::Data, *profile, listing), topOf(rows, top)), [&](std::string_view line) {
      if (!std::exchange(repeatsHead, false)) text += line;
    });
  });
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
