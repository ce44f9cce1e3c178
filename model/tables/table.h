#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/base/values.h"
#include "model/profile/unit.h"
#include "model/tables/text_table.h"

namespace opscope {

struct Absent {};   // The column does not apply to the row. JSON leaves out the key.
struct Unknown {};  // It applies, but was not recorded. JSON has null.
using Cell = std::variant<Absent, Unknown, std::string, int64_t, uint64_t, double, bool>;

// Nothing for a cell that holds no number.
std::optional<double> numberIn(const Cell& cell);

// Null is Unknown.
Cell cellOf(const Value& value);
Value valueOf(const Cell& cell);

// A column of numbers may hold integers too, where a double would round them.
enum class CellType : uint8_t { Text, Integer, Number, Flag };

struct ColumnSpec {
  std::string id;     // For programs: "self_ns".
  std::string title;  // For people: "Self".
  Unit unit = Unit::None;
  std::string meaning;
  CellType type = CellType::Text;
  bool rounded = false;  // JSON and CSV have up to three decimals of it.
  bool ours = false;     // Its cells are the program's own words, never a file's.

  bool isNumeric() const { return type == CellType::Integer || type == CellType::Number; }
};

// Its rows are made as they are read, since they may be millions.
struct Table {
  using Sink = std::function<void(std::span<const Cell> row)>;

  std::vector<ColumnSpec> columns;
  std::function<void(const Sink& add)> forEachRow = [](const Sink& /*add*/) {};
};

// What reading formatPlain(value) gives back.
double roundedToThousandths(double value);

// As CSV has it, under the columns' ids. Nothing if it has more rows than that.
std::optional<TextTable> collected(const Table& table, size_t mostRows);
// Line by line.
void writeCsv(const Table& table, const std::function<void(std::string_view)>& write);

}  // namespace opscope
