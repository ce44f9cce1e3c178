#include "model/io/database.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/io/sqlite_storage.h"

namespace opscope {
namespace {

std::string quotedIdentifier(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

}  // namespace

struct Database::Connection {
  Connection(const File& file, Progress* progress) : storage(file, progress) {}

  SqliteStorage storage;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle{nullptr, sqlite3_close};
};

Database::Database(std::shared_ptr<const File> file, Progress* progress)
    : file_(std::move(file)), progress_(progress), connection_(std::make_unique<Connection>(*file_, progress)) {
  sqlite3* handle = nullptr;
  const int code =
      sqlite3_open_v2("profile", &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, connection_->storage.name());
  connection_->handle.reset(handle);
  noteFault(code);
  if (!fault_.ok()) return;
  for (const int option : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
    sqlite3_db_config(handle, option, 0, nullptr);
  sqlite3_drop_modules(handle, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, static_cast<int>(limits::kJsonValueBytes));
  run(prepare("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"),
      [&](sqlite3_stmt* row) { tables_.emplace(cell(row, 0, std::type_identity<std::string_view>())); });
}

Database::~Database() = default;

int64_t Database::cell(sqlite3_stmt* row, int column, std::type_identity<int64_t> /*type*/) {
  return sqlite3_column_int64(row, column);
}

std::optional<int64_t> Database::cell(sqlite3_stmt* row, int column,
                                      std::type_identity<std::optional<int64_t>> /*type*/) {
  sqlite3_value* value = sqlite3_column_value(row, column);
  return sqlite3_value_type(value) == SQLITE_NULL ? std::nullopt : std::optional<int64_t>(sqlite3_value_int64(value));
}

double Database::cell(sqlite3_stmt* row, int column, std::type_identity<double> /*type*/) {
  return sqlite3_column_double(row, column);
}

std::string_view Database::cell(sqlite3_stmt* row, int column, std::type_identity<std::string_view> /*type*/) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(row, column));
  return text == nullptr ? std::string_view()
                         : std::string_view(text, static_cast<size_t>(sqlite3_column_bytes(row, column)));
}

void Database::noteFault(int code) {
  if (code == SQLITE_NOMEM) throw std::bad_alloc();
  if (code == SQLITE_OK || code == SQLITE_DONE) return;
  fault_.Update(
      errorWithAdvice(fmt::format("is an SQLite database that is cut short or damaged ({})", sqlite3_errstr(code)),
                      "No part of it can be trusted. Copy or export it again."));
}

Database::Statement Database::prepare(const std::string& sql) {
  sqlite3_stmt* statement = nullptr;
  if (fault_.ok()) noteFault(sqlite3_prepare_v2(connection_->handle.get(), sql.c_str(), -1, &statement, nullptr));
  return {statement, sqlite3_finalize};
}

// table_info leaves out computed columns.
std::string Database::selection(std::string_view table, std::span<const std::string_view> columns) {
  std::set<std::string, std::less<>> present = {"rowid"};
  run(prepare(fmt::format("PRAGMA table_info({})", quotedIdentifier(table))),
      [&](sqlite3_stmt* row) { present.emplace(cell(row, 1, std::type_identity<std::string_view>())); });
  std::string list;
  for (const std::string_view column : columns)
    list += (list.empty() ? "" : ", ") + (present.contains(column) ? quotedIdentifier(column) : "NULL");
  return fmt::format("SELECT {} FROM {} NOT INDEXED", list, quotedIdentifier(table));
}

void Database::run(const Statement& statement, absl::FunctionRef<void(sqlite3_stmt*)> visit) {
  for (uint64_t rows = 0; fault_.ok(); ++rows) {
    const int code = sqlite3_step(statement.get());
    // Pages that point to each other can give more rows than the file has room for.
    if (code != SQLITE_ROW || rows > file_->size() / 4) return noteFault(code == SQLITE_ROW ? SQLITE_CORRUPT : code);
    visit(statement.get());
    if (progress_ != nullptr && progress_->cancelled) fault_ = absl::CancelledError("cancelled");
  }
}

void Database::scan(std::string_view table, std::span<const std::string_view> columns,
                    absl::FunctionRef<void(sqlite3_stmt*)> visit) {
  if (tables_.contains(table)) run(prepare(selection(table, columns)), visit);
}

std::vector<std::string> Database::textsOf(std::string_view table, std::span<const std::string_view> columns,
                                           int64_t rowid) {
  if (!tables_.contains(table)) return {};
  Statement& lookup = lookups_[std::string(table)];
  if (!lookup) lookup = prepare(selection(table, columns) + " WHERE rowid = ?");
  sqlite3_reset(lookup.get());
  sqlite3_bind_int64(lookup.get(), 1, rowid);
  std::vector<std::string> texts;
  run(lookup, [&](sqlite3_stmt* row) {
    texts.clear();
    for (int column = 0; column < std::ssize(columns); ++column)
      texts.emplace_back(cell(row, column, std::type_identity<std::string_view>()));
  });
  return texts;
}

}  // namespace opscope
