#include "model/producers/peak_table.h"

#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr std::string_view kTable =
#include "peak_table.inc"
    ;

struct Row {
  std::shared_ptr<const RE2> name;
  std::optional<int64_t> units;
  std::optional<double> gibibytes;
  PublishedPeaks peaks;
};

std::vector<Row> readTable() {
  const std::vector<std::string_view> lines = split(kTable, '\n');
  const std::vector<std::string_view> titles = split(lines[0], '\t');
  std::vector<Row> rows;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string> cells = absl::StrSplit(std::string(line), '\t');
    const auto cell = [&](std::string_view title) {
      return cells[static_cast<size_t>(std::ranges::find(titles, title) - titles.begin())];
    };
    Row row{std::make_shared<RE2>("(?i)" + cell("name")),
            parseNumber<int64_t>(cell("units")),
            parseNumber<double>(cell("gib")),
            {.model = cell("model"),
             .bytesPerSecond = parseNumber<double>(cell("gb_per_s")).value_or(0) * 1e9,
             .sure = cell("sure") == "yes",
             .source = cell("source")}};
    for (const NumberFormat format : std::span(kNumberFormats).subspan(1))
      row.peaks.flopsPerSecond[format] = parseNumber<double>(cell(idOf(format))).value_or(0) * 1e12;
    rows.push_back(std::move(row));
  }
  return rows;
}

bool matches(const Row& row, const Device& device, const std::string& name) {
  constexpr double kMemoryTolerance = 0.15;  // Drivers and error correction keep some.
  if (row.units && device.computeUnits && row.units != device.computeUnits) return false;
  if (row.gibibytes && device.memoryBytes &&
      std::abs((static_cast<double>(*device.memoryBytes) / (*row.gibibytes * (1 << 30))) - 1) > kMemoryTolerance)
    return false;
  return RE2::PartialMatch(name, *row.name);
}

}  // namespace

const PublishedPeaks* publishedPeaksOf(const Device& device) {
  // ROCm often has no name for a device, which then only its size can tell.
  const bool nameless = device.model.empty() || containsIgnoringCase(device.model, "Radeon Graphics") ||
                        device.model.starts_with("AMD GPU");
  if ((nameless && (!device.computeUnits || !device.memoryBytes)) || contains(device.model, " MIG ")) return nullptr;
  static const std::vector<Row> kRows = readTable();
  const auto row =
      std::ranges::find_if(kRows, [&](const Row& one) { return matches(one, device, nameless ? "" : device.model); });
  return row == kRows.end() ? nullptr : &row->peaks;
}

}  // namespace opscope
