#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "model/base/enum_set.h"
#include "model/tables/table.h"

// A result's columns are listed once, and every output is made from that list.
namespace opscope {

enum class Output : uint8_t {
  Json,
  Data,  // CSV and the clipboard.
  Text,  // A terminal and Markdown.
  Window,
  Report,
};

// How a C++ value becomes a cell. An enum becomes its id.
template <typename Value>
struct CellMaker {
  static constexpr CellType kType = std::is_same_v<Value, bool>                                      ? CellType::Flag
                                    : std::is_integral_v<Value>                                      ? CellType::Integer
                                    : std::is_floating_point_v<Value> || std::is_same_v<Value, Cell> ? CellType::Number
                                                                                                     : CellType::Text;
  static Cell make(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return std::string(idOf(value));
    } else if constexpr (kType == CellType::Text) {
      return std::string(value);
    } else if constexpr (kType == CellType::Integer) {
      return static_cast<int64_t>(value);
    } else {
      return value;
    }
  }
};

template <typename Value>
struct CellMaker<std::optional<Value>> {
  static constexpr CellType kType = CellMaker<Value>::kType;
  static Cell make(const std::optional<Value>& value) { return value ? CellMaker<Value>::make(*value) : Cell(); }
};

template <typename Value>
std::optional<Value> when(bool applies, Value value) {
  return applies ? std::optional(std::move(value)) : std::nullopt;
}

inline std::optional<std::string_view> unlessEmpty(std::string_view text) { return when(!text.empty(), text); }

// For people, in the column's unit. Nothing for a cell without a value.
std::optional<std::string> shownText(const Cell& cell, Unit unit);

// A column, and how a row gives its cell. It is in every output unless it says otherwise.
template <typename Row>
class TableColumn {
 public:
  using Show = std::function<std::optional<std::string>(const Row&)>;

  // The column's type is that of what `get` returns. Nanoseconds are rounded.
  template <typename Get>
  TableColumn(std::string id, std::string title, Unit unit, std::string meaning, Get get)
      : spec_(ColumnSpec{.id = std::move(id),
                         .title = std::move(title),
                         .unit = unit,
                         .meaning = std::move(meaning),
                         .rounded = unit == Unit::Nanoseconds}) {
    using Maker = CellMaker<std::remove_cvref_t<std::invoke_result_t<Get, const Row&>>>;
    spec_.type = Maker::kType;
    get_ = [get = std::move(get)](const Row& row) { return Maker::make(std::invoke(get, row)); };
  }

  TableColumn only(EnumSet<Output> outputs) && { return std::move(*this).with(outputs_, outputs); }
  TableColumn onlyIf(bool wanted) && { return std::move(*this).with(wanted_, wanted); }
  TableColumn rounded(bool rounded) && { return std::move(*this).with(spec_.rounded, rounded); }
  // For cells that may be of any type.

  TableColumn asText() && { return std::move(*this).with(spec_.type, CellType::Text); }
  TableColumn ours() && { return std::move(*this).with(spec_.ours, true); }
  // In these rows a cell without a value is Unknown, and not Absent.
  TableColumn expectedIf(std::function<bool(const Row&)> test) && {
    return std::move(*this).with(expected_, std::move(test));
  }
  TableColumn expected() && {
    return std::move(*this).expectedIf([](const Row&) { return true; });
  }
  // For people, where the unit does not say enough: from the cell's number, or from the whole row.
  TableColumn formattedBy(std::function<std::string(double)> format) && {
    return std::move(*this).shownAs([get = get_, format = std::move(format)](const Row& row) {
      const std::optional<double> number = numberIn(get(row));
      return number ? std::optional(format(*number)) : std::nullopt;
    });
  }
  TableColumn shownAs(Show show) && { return std::move(*this).with(show_, std::move(show)); }

  const ColumnSpec& spec() const { return spec_; }
  bool isIn(Output output) const { return wanted_ && (outputs_.empty() || outputs_.contains(output)); }

  Cell cellOf(const Row& row) const {
    Cell cell = get_(row);
    if (std::holds_alternative<Absent>(cell) && expected_ && expected_(row)) return Unknown();
    return cell;
  }
  std::optional<std::string> textOf(const Row& row) const {
    return show_ ? show_(row) : shownText(get_(row), spec_.unit);
  }

 private:
  template <typename Member>
  TableColumn with(Member& member, Member value) && {
    member = std::move(value);
    return std::move(*this);
  }

  ColumnSpec spec_;
  EnumSet<Output> outputs_;  // Empty for all.
  bool wanted_ = true;
  std::function<Cell(const Row&)> get_;
  std::function<bool(const Row&)> expected_;
  Show show_;
};

template <typename Row>
using Columns = std::vector<TableColumn<Row>>;

// In an order of ids, this stands for the columns that it does not name. Without it they come last.
inline constexpr std::string_view kOtherColumns = "*";

// In a terminal a name goes last, where its length moves no other column.
std::vector<std::string_view> nameLastIn(Output output);

template <typename Row>
Columns<Row> columnsIn(Output output, Columns<Row> columns, const std::vector<std::string_view>& order = {}) {
  std::erase_if(columns, [&](const TableColumn<Row>& column) { return !column.isIn(output); });
  std::ranges::stable_sort(columns, {}, [&](const TableColumn<Row>& column) {
    const auto named = std::ranges::find(order, column.spec().id);
    return named != order.end() ? named : std::ranges::find(order, kOtherColumns);
  });
  return columns;
}

// `forEachRow` is given a function, and calls it with each row.
template <typename Row, typename ForEachRow>
Table tableFrom(Columns<Row> columns, ForEachRow forEachRow) {
  Table table;
  for (const TableColumn<Row>& column : columns) table.columns.push_back(column.spec());
  table.forEachRow = [columns = std::move(columns), forEachRow = std::move(forEachRow)](const Table::Sink& add) {
    std::vector<Cell> cells(columns.size());
    forEachRow([&](const Row& row) {
      for (size_t column = 0; column < columns.size(); ++column) cells[column] = columns[column].cellOf(row);
      add(cells);
    });
  };
  return table;
}

// It refers to `rows`.
template <typename Row>
Table tableOf(Columns<Row> columns, std::span<const std::type_identity_t<Row>> rows) {
  return tableFrom(std::move(columns), [rows](const auto& add) { std::ranges::for_each(rows, add); });
}

// For people, under the columns' titles.
template <typename Row>
TextTable textTableOf(const Columns<Row>& columns, std::span<const std::type_identity_t<Row>> rows) {
  TextTable table;
  for (const TableColumn<Row>& column : columns)
    table.headings.push_back({column.spec().title, column.spec().isNumeric(), column.spec().ours});
  for (const Row& row : rows) {
    TextTable::Row& cells = table.rows.emplace_back();
    for (const TableColumn<Row>& column : columns) cells.push_back(column.textOf(row).value_or("-"));
  }
  return table;
}

template <typename Item>
std::span<const Item> topOf(const std::vector<Item>& items, std::optional<size_t> top) {
  return std::span(items).first(std::min(items.size(), top.value_or(items.size())));
}

}  // namespace opscope
