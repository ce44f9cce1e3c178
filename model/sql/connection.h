#pragma once

#include <sqlite3.h>

#include <exception>
#include <utility>

#include "model/base/values.h"

namespace opscope::sql {

// What the tables and the functions of one database share. Only this folder knows SQLite.
struct Connection {
  // No exception may pass through SQLite, so one is kept until the statement has ended.
  template <typename Work>
  int guarded(Work work) noexcept {
    try {
      work();
      return SQLITE_OK;
    } catch (...) {
      thrown = std::current_exception();
      return SQLITE_ERROR;
    }
  }

  sqlite3* handle = nullptr;
  std::exception_ptr thrown;
};

// The type that a column of slices' ids is declared with. SQLite takes it for an integer, and reports it for results.
inline constexpr std::string_view kSliceType = "SLICE INTEGER";

Value valueOf(sqlite3_value* value);
// A text is copied, unless it is `lasting`.
void giveResult(sqlite3_context* context, const Value& value, bool lasting);

}  // namespace opscope::sql
