#include "model/sql/answer.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/sql/relations.h"
#include "model/tables/json.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope::sql {
namespace {

using Write = std::function<void(std::string_view)>;

absl::Status writeText(const Database& database, const std::string& query, const Write& write) {
  constexpr size_t kMostRows = 1000;
  constexpr size_t kLongestCell = 100;
  const absl::StatusOr<Result> result = database.resultOf(query, kMostRows + 1);
  if (!result.ok()) return result.status();
  TextTable table{.rows = std::vector<TextTable::Row>(std::min(result->size(), kMostRows))};
  for (size_t column = 0; column < result->columns.size(); ++column) {
    TextTable::Heading& heading = table.headings.emplace_back(TextTable::Heading{result->columns[column].name, true});
    for (size_t row = 0; row < table.rows.size(); ++row) {
      const Value value = result->values[column][row];
      heading.numeric = heading.numeric && (isNull(value) || numberOf(value));
      table.rows[row].push_back(isNull(value) ? "-" : truncated(spellingOf(value), kLongestCell));
    }
  }
  write(alignedText(table));
  if (result->size() > kMostRows) write("  and more; --csv and --json give all rows\n");
  return absl::OkStatus();
}

// The head waits for the first row, so that a query that fails at once prints nothing.
void writeJson(const Table& table, const absl::Status& status, const Write& write) {
  const auto dumped = [](const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); };
  Json names = Json::array();
  for (const ColumnSpec& column : table.columns) names.push_back(column.id);
  const std::string head = fmt::format("{{\n  \"schema\": 1,\n  \"columns\": {},\n  \"rows\": [", dumped(names));
  bool anyRow = false;
  table.forEachRow([&](std::span<const Cell> cells) {
    write(std::exchange(anyRow, true) ? "," : head);
    write("\n    " + dumped(jsonRow(table.columns, cells)));
  });
  if (status.ok()) write(anyRow ? "\n  ]\n}\n" : head + "]\n}\n");
}

}  // namespace

absl::Status writeAnswer(const Database& database, const std::string& query, Form form, const Write& write) {
  if (form == Form::Text) return writeText(database, query, write);
  absl::Status status;
  const Table table = database.tableOf(query, status);
  if (status.ok()) form == Form::Csv ? writeCsv(table, write) : writeJson(table, status, write);
  return status;
}

Table tableOf(std::shared_ptr<const Result> result) {
  Table table;
  for (const ResultColumn& column : result->columns) table.columns.push_back({column.name, column.name});
  table.forEachRow = [result = std::move(result)](const Table::Sink& add) {
    std::vector<Cell> cells(result->values.size());
    for (size_t row = 0; row < result->size(); ++row) {
      std::ranges::transform(result->values, cells.begin(),
                             [row](const ValueColumn& column) { return cellOf(column[row]); });
      add(cells);
    }
  };
  return table;
}

std::vector<SliceId> slicesIn(const ValueColumn& column, const Profile& profile) {
  std::vector<SliceId> slices;
  for (size_t row = 0; row < column.size(); ++row) {
    if (const std::optional<SliceId> slice = sliceNamedBy(column[row], profile)) slices.push_back(*slice);
  }
  std::ranges::sort(slices);
  slices.erase(std::ranges::unique(slices).begin(), slices.end());
  return slices;
}

std::string shownText(const ResultColumn& column, const Value& value) {
  const std::optional<double> number = numberOf(value);
  if (number && column.name.ends_with("_ns")) return formatDuration(*number);
  if (number && column.name.ends_with("bytes")) return formatBytes(*number);
  return isNull(value) ? "–" : spellingOf(value);
}

}  // namespace opscope::sql
