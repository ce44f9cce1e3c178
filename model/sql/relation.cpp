#include "model/sql/relation.h"

#include "model/base/memo.h"

namespace opscope::sql {

Relation relationOf(std::string name, std::string meaning, const std::vector<ColumnSpec>& columns,
                    std::function<void(const Table::Sink& add)> rows) {
  const auto values = [memo = std::make_shared<Memo<std::vector<ValueColumn>>>(), columns, rows = std::move(rows)] {
    return memo->of({}, [&] {
      std::vector<ValueColumn> all(columns.size());
      rows([&](std::span<const Cell> cells) {
        for (size_t column = 0; column < cells.size(); ++column) all[column].append(valueOf(cells[column]));
      });
      return all;
    });
  };
  Relation relation{std::move(name), std::move(meaning), [values] { return values()->front().size(); }};
  for (size_t index = 0; const ColumnSpec& column : columns) {
    const auto open = [values, own = index++]() -> Field::Reader {
      return [all = values(), own](RowId row) { return (*all)[own][row]; };
    };
    relation.fields.push_back(
        {column.id, column.type == CellType::Flag ? CellType::Integer : column.type, column.meaning, open});
  }
  return relation;
}

}  // namespace opscope::sql
