#include "model/tables/table.h"

#include <fmt/format.h>

#include <cmath>

#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

struct PlainText {
  bool rounded;

  std::string operator()(Absent /*none*/) const { return {}; }
  std::string operator()(Unknown /*none*/) const { return {}; }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(int64_t number) const { return std::to_string(number); }
  std::string operator()(uint64_t number) const { return std::to_string(number); }
  std::string operator()(double number) const { return rounded ? formatPlain(number) : fmt::format("{}", number); }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
};

TextTable::Row plainRow(const Table& table, std::span<const Cell> cells) {
  TextTable::Row row(cells.size());
  for (size_t column = 0; column < cells.size(); ++column)
    row[column] = std::visit(PlainText{table.columns[column].rounded}, cells[column]);
  return row;
}

TextTable headOf(const Table& table) {
  TextTable head;
  for (const ColumnSpec& column : table.columns) head.headings.push_back({column.id, column.isNumeric()});
  return head;
}

}  // namespace

std::optional<double> numberIn(const Cell& cell) {
  if (const auto* number = std::get_if<double>(&cell)) return *number;
  if (const auto* number = std::get_if<int64_t>(&cell)) return static_cast<double>(*number);
  if (const auto* number = std::get_if<uint64_t>(&cell)) return static_cast<double>(*number);
  return std::nullopt;
}

Cell cellOf(const Value& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) return std::string(*text);
  if (const auto* whole = std::get_if<int64_t>(&value)) return *whole;
  return isNull(value) ? Cell(Unknown()) : std::get<double>(value);
}

Value valueOf(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return std::string_view(*text);
  if (const auto* whole = std::get_if<int64_t>(&cell)) return *whole;
  if (const auto* flag = std::get_if<bool>(&cell)) return int64_t{*flag ? 1 : 0};
  const std::optional<double> number = numberIn(cell);
  return number ? Value(*number) : Null();
}

double roundedToThousandths(double value) {
  return value == std::trunc(value) ? value : parseNumber<double>(formatPlain(value)).value_or(value);
}

std::optional<TextTable> collected(const Table& table, size_t mostRows) {
  TextTable all = headOf(table);
  table.forEachRow([&](std::span<const Cell> cells) {
    if (all.rows.size() <= mostRows) all.rows.push_back(plainRow(table, cells));
  });
  return all.rows.size() > mostRows ? std::nullopt : std::optional(std::move(all));
}

void writeCsv(const Table& table, const std::function<void(std::string_view)>& write) {
  TextTable head = headOf(table);
  write(csvText(head));
  table.forEachRow([&](std::span<const Cell> cells) {
    // A column may hold both numbers and text.
    for (size_t column = 0; column < cells.size(); ++column)
      head.headings[column].numeric = numberIn(cells[column]).has_value();
    write(csvLine(head.headings, plainRow(table, cells)));
  });
}

}  // namespace opscope
