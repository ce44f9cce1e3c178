#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <memory>
#include <mutex>

#include "model/digest/capture.h"
#include "model/sql/relation.h"

namespace opscope::sql {

struct Connection;

struct ResultColumn {
  std::string name;  // Unlike that of any other.
  bool namesSlices = false;
};

// A query's rows, as far as they were kept.
struct Result {
  std::vector<ResultColumn> columns;
  std::vector<ValueColumn> values;

  size_t size() const { return values.empty() ? 0 : values[0].size(); }
  void append(std::span<const Value> row);
};

// A profile as tables. A query reads those and nothing else. Queries may come from any thread, and take turns.
class Database {
 public:
  explicit Database(Capture capture);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  const std::vector<Relation>& relations() const { return relations_; }

  // Fails for a query that cannot be run, without running it.
  absl::StatusOr<std::vector<ResultColumn>> columnsOf(std::string_view query) const;
  // `take` is given each row as it is found, and returns whether to go on. It can be cancelled.
  absl::Status run(std::string_view query, absl::FunctionRef<bool(std::span<const Value> row)> take) const;
  absl::StatusOr<Result> resultOf(std::string_view query, size_t mostRows = SIZE_MAX) const;

  // Runs the query each time that it is read, and then leaves its outcome in `status`. It refers to both.
  Table tableOf(const std::string& query, absl::Status& status) const;

 private:
  class Statement;

  Capture capture_;
  std::vector<Relation> relations_;
  std::unique_ptr<Connection> connection_;
  mutable std::mutex mutex_;
};

}  // namespace opscope::sql
