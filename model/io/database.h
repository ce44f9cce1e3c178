#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <array>
#include <bit>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/column.h"
#include "model/io/file.h"
#include "model/io/progress.h"

namespace opscope {

// An SQLite file. Only its plain tables are read: none of its views, triggers or computed columns is run, and nothing
// is written anywhere. For one thread at a time.
class Database {
 public:
  // `progress` is optional, and must outlive it.
  Database(std::shared_ptr<const File> file, Progress* progress);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  static bool starts(std::string_view prefix) { return prefix.starts_with("SQLite format 3"); }

  // The first that was met, such as damage or a cancelled load. After it, all tables are empty.
  const absl::Status& fault() const { return fault_; }
  const std::shared_ptr<const File>& file() const { return file_; }
  const std::set<std::string, std::less<>>& tables() const { return tables_; }

  // Calls `visit` for each row, with the columns as the types that it takes: int64_t, an optional one, double or
  // std::string_view. A table that is absent has no rows, and a column that is absent is null. `visit` is called
  // in order, but from several threads, and must not use the database.
  template <size_t Count, typename Visit>
  void forEach(std::string_view table, const std::string_view (&columns)[Count], Visit visit) {  // NOLINT(*-c-arrays)
    const auto read = [&]<typename... Value, size_t... Index>(std::function<void(Value...)>*,
                                                              std::index_sequence<Index...>) {
      scan(table, columns, std::array{kindOf<Value>()...}, [&](const Batch& batch) {
        for (const Cell* row = batch.cells.begin(); row != batch.cells.begin() + batch.count; row += Count)
          visit(batch.as<Value>(row[Index])...);
      });
    };
    read(static_cast<decltype(std::function(visit))*>(nullptr), std::make_index_sequence<Count>());
  }

  // The texts of one row, which are empty where it has null. Nothing if there is no such row.
  std::vector<std::string> textsOf(std::string_view table, std::span<const std::string_view> columns, int64_t rowid);

 private:
  class Connection;

  enum class Kind : uint8_t { Integer, Real, Text };

  struct Cell {
    int64_t bits;   // The number, or where the text starts.
    uint32_t size;  // Of a text.
    bool isNull;
  };

  // Some rows that follow each other.
  struct Batch {
    std::span<const Kind> kinds;
    Column<Cell> cells;
    size_t count = 0;  // Of the cells.
    std::string texts;

    template <typename Value>
    Value as(const Cell& cell) const {
      if constexpr (kindOf<Value>() == Kind::Text) {
        return {texts.data() + cell.bits, cell.size};
      } else if constexpr (std::is_same_v<Value, std::optional<int64_t>>) {
        return cell.isNull ? Value() : Value(cell.bits);
      } else {
        return std::bit_cast<Value>(cell.bits);
      }
    }
  };

  template <typename Value>
  static constexpr Kind kindOf() {
    if (std::is_same_v<Value, std::string_view>) return Kind::Text;
    return std::is_same_v<Value, double> ? Kind::Real : Kind::Integer;
  }

  void scan(std::string_view table, std::span<const std::string_view> columns, std::span<const Kind> kinds,
            absl::FunctionRef<void(const Batch&)> visit);
  void noteFault(int code);

  std::shared_ptr<const File> file_;
  Progress* progress_;
  std::vector<std::unique_ptr<Connection>> connections_;  // One for each thread that reads a large table.
  absl::Status fault_;
  std::set<std::string, std::less<>> tables_;
  std::map<std::string, std::string, std::less<>> lookups_;  // The statement for one row, by table.
};

}  // namespace opscope
