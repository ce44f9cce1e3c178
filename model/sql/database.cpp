#include "model/sql/database.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "model/base/cancellation.h"
#include "model/sql/functions.h"
#include "model/sql/relations.h"
#include "model/sql/virtual_table.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope::sql {
namespace {

constexpr const char* kOnlyReads = "a query can only read the profile's tables, with SELECT";

int authorise(void* /*own*/, int action, const char* first, const char* second, const char* /*database*/,
              const char* /*view*/) {
  const auto is = [](const char* name, const char* other) { return sqlite3_stricmp(name, other) == 0; };
  const bool allowed = action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE ||
                       (action == SQLITE_FUNCTION && !is(second, "load_extension") && !is(second, "fts3_tokenizer")) ||
                       // SQLite asks this when a virtual table declares its columns.
                       (action == SQLITE_UPDATE && is(first, "sqlite_master"));
  return allowed ? SQLITE_OK : SQLITE_DENY;
}

int isCancelled(void* /*own*/) {
  const std::atomic<bool>* flag = CancellationScope::current();
  return flag != nullptr && *flag ? 1 : 0;
}

}  // namespace

class Database::Statement {
 public:
  Statement(const Database& database, std::string_view query) : database_(database), lock_(database.mutex_) {
    const std::string text(query);
    const char* rest = nullptr;
    const int prepared = prepare(text.c_str(), statement_, &rest);
    Handle second;
    if (prepared != SQLITE_OK) {
      status_ = failure();
    } else if (statement_ == nullptr) {
      status_ = absl::InvalidArgumentError("the query is empty");
    } else if (sqlite3_stmt_readonly(statement_.get()) == 0 || sqlite3_column_count(statement_.get()) == 0) {
      status_ = absl::InvalidArgumentError(kOnlyReads);
    } else if (prepare(rest, second, nullptr) != SQLITE_OK || second != nullptr) {
      status_ = absl::InvalidArgumentError("give one statement at a time");
    } else if (sqlite3_bind_parameter_count(statement_.get()) > 0) {
      status_ = absl::InvalidArgumentError("a query takes no parameters");
    }
  }

  const absl::Status& status() const { return status_; }

  std::vector<ResultColumn> columns() const {
    std::vector<ResultColumn> all;
    absl::flat_hash_set<std::string> names;
    for (int column = 0; column < sqlite3_column_count(statement_.get()); ++column) {
      const char* given = sqlite3_column_name(statement_.get(), column);
      if (given == nullptr) throw std::bad_alloc();
      const char* type = sqlite3_column_decltype(statement_.get(), column);
      std::string name = validUtf8(given);
      for (int number = 2; !names.insert(name).second; ++number) name = fmt::format("{}_{}", validUtf8(given), number);
      all.push_back({name, type != nullptr ? type == kSliceType : name == "id"});
    }
    return all;
  }

  absl::Status run(absl::FunctionRef<bool(std::span<const Value> row)> take) {
    std::vector<Value> row(static_cast<size_t>(sqlite3_column_count(statement_.get())));
    for (int outcome = 0; (outcome = sqlite3_step(statement_.get())) != SQLITE_DONE;) {
      if (outcome != SQLITE_ROW) return failure();
      for (size_t column = 0; column < row.size(); ++column)
        row[column] = valueOf(sqlite3_column_value(statement_.get(), static_cast<int>(column)));
      if (!take(row)) break;
    }
    return absl::OkStatus();
  }

 private:
  struct Finaliser {
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
  };
  using Handle = std::unique_ptr<sqlite3_stmt, Finaliser>;

  int prepare(const char* text, Handle& handle, const char** rest) const {
    sqlite3_stmt* made = nullptr;
    const int outcome = sqlite3_prepare_v2(database_.connection_->handle, text, -1, &made, rest);
    handle.reset(made);
    return outcome;
  }

  absl::Status failure() const {
    Connection& connection = *database_.connection_;
    if (connection.thrown) std::rethrow_exception(std::exchange(connection.thrown, nullptr));
    stopIfCancelled();
    const int code = sqlite3_errcode(connection.handle);
    if (code == SQLITE_NOMEM) throw std::bad_alloc();
    const std::string message = sqlite3_errmsg(connection.handle);
    return absl::InvalidArgumentError(code == SQLITE_AUTH ? kOnlyReads : printable(message + hintFor(message)));
  }

  std::string hintFor(std::string_view message) const {
    const bool ofTable = message.starts_with("no such table: ");
    if (!ofTable && !message.starts_with("no such column: ")) return {};
    const std::string name = lowered(afterLast(afterLast(message, ": "), "."));
    std::vector<std::string_view> names;
    for (const Relation& relation : database_.relations_) {
      if (ofTable) names.emplace_back(relation.name);
      for (const Field& field : ofTable ? std::span<const Field>() : relation.fields) names.emplace_back(field.name);
    }
    const auto distanceTo = [&](std::string_view one) {
      return one.starts_with(name) && one != name ? 1 : editDistance(one, name);
    };
    const std::string_view nearest = std::ranges::min(names, {}, distanceTo);
    return nearest != name && distanceTo(nearest) <= (name.size() + 1) / 3 ? fmt::format(". Did you mean {}?", nearest)
                                                                           : "";
  }

  const Database& database_;
  std::scoped_lock<std::mutex> lock_;
  Handle statement_;
  absl::Status status_;
};

void Result::append(std::span<const Value> row) {
  values.resize(row.size());
  for (size_t column = 0; column < row.size(); ++column) values[column].append(row[column]);
}

Database::Database(Capture capture)
    : capture_(std::move(capture)), relations_(relationsOf(capture_)), connection_(std::make_unique<Connection>()) {
  constexpr int kStepsBetweenChecks = 10'000;
  sqlite3*& handle = connection_->handle;
  if (sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK ||
      sqlite3_exec(handle, "PRAGMA temp_store = MEMORY", nullptr, nullptr, nullptr) != SQLITE_OK)
    throw std::bad_alloc();
  sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  // Or a misspelt name in double quotes would be taken for text.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  auto kept = std::to_array<const char*>({"json_each", "json_tree", nullptr});
  sqlite3_drop_modules(handle, kept.data());
  for (const Relation& relation : relations_) addTable(*connection_, relation);
  addFunctions(*connection_, *capture_);
  sqlite3_set_authorizer(handle, authorise, nullptr);
  sqlite3_progress_handler(handle, kStepsBetweenChecks, isCancelled, nullptr);
}

Database::~Database() { sqlite3_close(connection_->handle); }

absl::StatusOr<std::vector<ResultColumn>> Database::columnsOf(std::string_view query) const {
  const Statement statement(*this, query);
  if (!statement.status().ok()) return statement.status();
  return statement.columns();
}

absl::Status Database::run(std::string_view query, absl::FunctionRef<bool(std::span<const Value> row)> take) const {
  Statement statement(*this, query);
  return statement.status().ok() ? statement.run(take) : statement.status();
}

absl::StatusOr<Result> Database::resultOf(std::string_view query, size_t mostRows) const {
  Statement statement(*this, query);
  if (!statement.status().ok()) return statement.status();
  Result result{statement.columns()};
  result.values.resize(result.columns.size());
  const absl::Status status = statement.run([&](std::span<const Value> row) {
    result.append(row);
    return result.size() < mostRows;
  });
  if (!status.ok()) return status;
  return result;
}

Table Database::tableOf(const std::string& query, absl::Status& status) const {
  Table table;
  const auto columns = columnsOf(query);
  status = columns.status();
  for (const ResultColumn& column : columns.value_or(std::vector<ResultColumn>()))
    table.columns.push_back({column.name, column.name});
  table.forEachRow = [this, query, &status](const Table::Sink& add) {
    std::vector<Cell> cells;
    status = run(query, [&](std::span<const Value> row) {
      cells.resize(row.size());
      std::ranges::transform(row, cells.begin(), cellOf);
      add(cells);
      return true;
    });
  };
  return table;
}

}  // namespace opscope::sql
