#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/io/file.h"
#include "model/io/progress.h"

struct sqlite3_stmt;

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
  // std::string_view. A table that is absent has no rows, and a column that is absent is null.
  template <size_t Count, typename Visit>
  void forEach(std::string_view table, const std::string_view (&columns)[Count], Visit visit) {  // NOLINT(*-c-arrays)
    const auto read = [&]<typename... Value, size_t... Index>(std::function<void(Value...)>*,
                                                              std::index_sequence<Index...>) {
      scan(table, columns, [&](sqlite3_stmt* row) { visit(cell(row, Index, std::type_identity<Value>())...); });
    };
    read(static_cast<decltype(std::function(visit))*>(nullptr), std::make_index_sequence<Count>());
  }

  // The texts of one row, which are empty where it has null. Nothing if there is no such row.
  std::vector<std::string> textsOf(std::string_view table, std::span<const std::string_view> columns, int64_t rowid);

 private:
  struct Connection;
  using Statement = std::shared_ptr<sqlite3_stmt>;

  static int64_t cell(sqlite3_stmt* row, int column, std::type_identity<int64_t> type);
  static std::optional<int64_t> cell(sqlite3_stmt* row, int column, std::type_identity<std::optional<int64_t>> type);
  static double cell(sqlite3_stmt* row, int column, std::type_identity<double> type);
  static std::string_view cell(sqlite3_stmt* row, int column, std::type_identity<std::string_view> type);

  Statement prepare(const std::string& sql);
  std::string selection(std::string_view table, std::span<const std::string_view> columns);
  void run(const Statement& statement, absl::FunctionRef<void(sqlite3_stmt*)> visit);
  void scan(std::string_view table, std::span<const std::string_view> columns,
            absl::FunctionRef<void(sqlite3_stmt*)> visit);
  void noteFault(int code);

  std::shared_ptr<const File> file_;
  Progress* progress_;
  std::unique_ptr<Connection> connection_;
  absl::Status fault_;
  std::set<std::string, std::less<>> tables_;
  std::map<std::string, Statement, std::less<>> lookups_;  // By table.
};

}  // namespace opscope
