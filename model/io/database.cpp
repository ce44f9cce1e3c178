#include "model/io/database.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "model/io/sqlite_storage.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

std::string_view textOf(sqlite3_value* value) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return text == nullptr ? std::string_view() : std::string_view(text, static_cast<size_t>(sqlite3_value_bytes(value)));
}

std::string identifier(std::string_view name) { return sqlQuoted(name, '"'); }

}  // namespace

class Database::Connection {
 public:
  Connection(const File& file, Progress* progress)
      // Pages that point to each other can give more rows than the file has room for.
      : mostRows_(file.size() / 4), storage_(file, progress) {
    sqlite3* handle = nullptr;
    code = sqlite3_open_v2("profile", &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, storage_.name());
    handle_.reset(handle);
    if (code != SQLITE_OK) return;
    for (const int option :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
      sqlite3_db_config(handle, option, 0, nullptr);
    sqlite3_drop_modules(handle, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, static_cast<int>(limits::kJsonValueBytes));
    // A function is handed a row in half the time that it takes to step to it and ask for each column.
    code = sqlite3_create_function(handle, "collect", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, this, nullptr, collect,
                                   [](sqlite3_context*) {});
    run("PRAGMA cache_size = 32", {},
        [](sqlite3_stmt* /*row*/) {});  // Pages are read once, so they may as well stay in the CPU's cache.
  }

  // The statement's parameters are `numbers`. The last one is kept, so running it again is quick.
  void run(const std::string& sql, std::initializer_list<int64_t> numbers,
           absl::FunctionRef<void(sqlite3_stmt*)> visit) {
    if (code != SQLITE_OK) return;
    if (sql != sql_) {
      sqlite3_stmt* prepared = nullptr;
      code = sqlite3_prepare_v2(handle_.get(), (sql_ = sql).c_str(), -1, &prepared, nullptr);
      statement_.reset(prepared);
    }
    sqlite3_reset(statement_.get());
    for (int place = 1; const int64_t number : numbers) sqlite3_bind_int64(statement_.get(), place++, number);
    for (uint64_t rows = 0; code == SQLITE_OK; ++rows) {
      const int step = sqlite3_step(statement_.get());
      if (step == SQLITE_DONE) return;
      if (step == SQLITE_ROW) visit(statement_.get());
      if (step != SQLITE_ROW || rows > mostRows_) code = step == SQLITE_ROW ? SQLITE_CORRUPT : step;
    }
  }

  // table_info leaves out computed columns.
  std::set<std::string, std::less<>> columnsOf(std::string_view table) {
    std::set<std::string, std::less<>> names;
    run(fmt::format("PRAGMA table_info({})", identifier(table)), {},
        [&](sqlite3_stmt* row) { names.emplace(textOf(sqlite3_column_value(row, 1))); });
    return names;
  }

  std::string listOf(std::string_view table, std::span<const std::string_view> columns) {
    const auto present = columnsOf(table);
    std::string list;
    for (const std::string_view column : columns)
      list +=
          (list.empty() ? "" : ", ") + (column == "rowid" || present.contains(column) ? identifier(column) : "NULL");
    return list;
  }

  int code = SQLITE_OK;  // The first that was not.
  Batch batch;

 private:
  static void collect(sqlite3_context* context, int count, sqlite3_value** values) {
    Connection& own = *static_cast<Connection*>(sqlite3_user_data(context));
    if (own.batch.count > own.mostRows_ * own.batch.kinds.size())
      return sqlite3_result_error_code(context, SQLITE_CORRUPT);
    try {
      own.addRow({values, static_cast<size_t>(count)});
    } catch (const std::bad_alloc&) {
      sqlite3_result_error_nomem(context);
    }
  }

  void addRow(std::span<sqlite3_value*> values) {
    if (batch.count + values.size() > batch.cells.size()) batch.cells.resize(2 * (batch.count + values.size()));
    for (const Kind* kind = batch.kinds.data(); sqlite3_value * value : values) {
      Cell& cell = batch.cells[batch.count++];
      if (*kind == Kind::Integer) {
        cell.bits = sqlite3_value_int64(value);
        cell.isNull = cell.bits == 0 && sqlite3_value_type(value) == SQLITE_NULL;
      } else if (*kind == Kind::Real) {
        cell.bits = std::bit_cast<int64_t>(sqlite3_value_double(value));
      } else {
        const std::string_view text = textOf(value);
        cell = {std::ssize(batch.texts), static_cast<uint32_t>(text.size())};
        batch.texts += text;
      }
      ++kind;
    }
  }

  uint64_t mostRows_;
  SqliteStorage storage_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
  std::string sql_;
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement_{nullptr, sqlite3_finalize};
};

Database::Database(std::shared_ptr<const File> file, Progress* progress) : file_(std::move(file)), progress_(progress) {
  Connection& connection = *connections_.emplace_back(std::make_unique<Connection>(*file_, progress));
  connection.run("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0", {},
                 [&](sqlite3_stmt* row) { tables_.emplace(textOf(sqlite3_column_value(row, 0))); });
  noteFault(connection.code);
}

Database::~Database() = default;

void Database::noteFault(int code) {
  if (code == SQLITE_NOMEM) throw std::bad_alloc();
  if (progress_ != nullptr && progress_->cancelled) fault_.Update(absl::CancelledError("cancelled"));
  if (code == SQLITE_OK) return;
  fault_.Update(
      errorWithAdvice(fmt::format("is an SQLite database that is cut short or damaged ({})", sqlite3_errstr(code)),
                      "No part of it can be trusted. Copy or export it again."));
}

// Threads read stretches of row ids side by side. Each slot has its own connection.
void Database::scan(std::string_view table, std::span<const std::string_view> columns, std::span<const Kind> kinds,
                    absl::FunctionRef<void(const Batch&)> visit) {
  constexpr uint64_t kRowsInBatch = 2048;
  constexpr uint64_t kSlots = 8;
  if (!tables_.contains(table) || !fault_.ok()) return;
  Connection& first = *connections_[0];
  std::string sql =
      fmt::format("SELECT collect({}) FROM {} NOT INDEXED", first.listOf(table, columns), identifier(table));
  int64_t lowest = 0;
  uint64_t span = 0;
  // A column of that name would hide the ids.
  if (std::ranges::none_of(first.columnsOf(table),
                           [](const std::string& name) { return lowered(name) == "_rowid_"; })) {
    first.run(
        fmt::format("SELECT (SELECT min(_rowid_) FROM {0} NOT INDEXED), (SELECT max(_rowid_) FROM {0} NOT INDEXED)",
                    identifier(table)),
        {}, [&](sqlite3_stmt* row) {
          lowest = sqlite3_column_int64(row, 0);
          span = static_cast<uint64_t>(sqlite3_column_int64(row, 1)) - static_cast<uint64_t>(lowest);
        });
  }
  // Ids with gaps make no more batches than the file could fill.
  const uint64_t stride = std::max(kRowsInBatch, span / (2 + (file_->size() / 4 / kRowsInBatch)));
  const uint64_t last = span / stride;
  if (last > 0) sql += " WHERE _rowid_ BETWEEN ? AND ?";
  const size_t slots = std::min(kSlots, last + 1);
  while (connections_.size() < slots) connections_.push_back(std::make_unique<Connection>(*file_, progress_));
  std::vector<uint64_t> taken(slots);
  uint64_t next = 0;
  std::atomic<bool> failed = false;
  const auto read = [&](size_t slot) {
    Connection& own = *connections_[slot];
    own.batch.kinds = kinds;
    own.batch.count = 0;
    own.batch.texts.clear();
    const uint64_t from = static_cast<uint64_t>(lowest) + (taken[slot] * stride);
    const int64_t to = taken[slot] == last ? INT64_MAX : static_cast<int64_t>(from + stride - 1);
    own.run(sql, {static_cast<int64_t>(from), to}, [](sqlite3_stmt* /*row*/) {});
  };
  const auto commit = [&](size_t slot) {
    noteFault(connections_[slot]->code);
    failed = !fault_.ok();
    if (!failed) visit(connections_[slot]->batch);
  };
  runPipeline(slots, {[&](size_t slot) { return (taken[slot] = next++) <= last && !failed; }, read, commit});
}

std::vector<std::string> Database::textsOf(std::string_view table, std::span<const std::string_view> columns,
                                           int64_t rowid) {
  if (!tables_.contains(table)) return {};
  Connection& connection = *connections_[0];
  std::string& lookup = lookups_[std::string(table)];
  if (lookup.empty())
    lookup = fmt::format("SELECT {} FROM {} NOT INDEXED WHERE rowid = ?", connection.listOf(table, columns),
                         identifier(table));
  std::vector<std::string> texts;
  connection.run(lookup, {rowid}, [&](sqlite3_stmt* row) {
    texts.clear();
    for (int column = 0; column < std::ssize(columns); ++column)
      texts.emplace_back(textOf(sqlite3_column_value(row, column)));
  });
  noteFault(connection.code);
  return texts;
}

}  // namespace opscope
