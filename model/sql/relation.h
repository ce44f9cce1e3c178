#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/base/values.h"
#include "model/profile/ids.h"
#include "model/tables/table.h"

namespace opscope::sql {

using RowId = uint32_t;
using RowRange = SliceRange;

struct Field {
  // For choosing among conditions: about how many rows share a value.
  enum class Sharing : uint8_t { Many, Few, None };
  using Reader = std::function<Value(RowId row)>;

  std::string name;
  CellType type = CellType::Text;
  std::string meaning;
  // Does the work that the column needs, so that one that is not asked for costs nothing. A reader is for one thread,
  // and its texts last as long as it does.
  std::function<Reader()> open;
  Sharing sharing = Sharing::Many;
  bool namesSlice = false;
  // Optional: ascending ranges that hold at least the rows whose value lies between the bounds.
  std::function<std::vector<RowRange>(double least, double most)> within;
};

// A table that reads the profile's own columns.
struct Relation {
  std::string name;
  std::string meaning;
  std::function<size_t()> size;
  std::vector<Field> fields;
};

// For the small results of an analysis, which `rows` is asked for once, when they are first read.
Relation relationOf(std::string name, std::string meaning, const std::vector<ColumnSpec>& columns,
                    std::function<void(const Table::Sink& add)> rows);

// For a value that needs no preparing.
template <typename Get>
std::function<Field::Reader()> reading(const Get& get) {
  return [get]() -> Field::Reader { return [get](RowId row) { return Value(get(row)); }; };
}

inline Value textOrNull(std::string_view text) { return text.empty() ? Value() : text; }
inline Value sliceOrNull(SliceId slice) { return slice == kNoSlice ? Value() : int64_t{slice}; }

}  // namespace opscope::sql
