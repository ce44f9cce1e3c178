#include "model/sql/connection.h"

namespace opscope::sql {

Value valueOf(sqlite3_value* value) {
  switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
      return Null();
    case SQLITE_INTEGER:
      return int64_t{sqlite3_value_int64(value)};
    case SQLITE_FLOAT:
      return sqlite3_value_double(value);
    default:
      const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
      return std::string_view(bytes, static_cast<size_t>(sqlite3_value_bytes(value)));
  }
}

void giveResult(sqlite3_context* context, const Value& value, bool lasting) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return sqlite3_result_int64(context, *whole);
  if (const auto* number = std::get_if<double>(&value)) return sqlite3_result_double(context, *number);
  const auto* text = std::get_if<std::string_view>(&value);
  if (text == nullptr) return sqlite3_result_null(context);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is SQLite's own constant.
  const sqlite3_destructor_type keeping = lasting ? SQLITE_STATIC : SQLITE_TRANSIENT;
  sqlite3_result_text64(context, text->empty() ? "" : text->data(), text->size(), keeping, SQLITE_UTF8);
}

}  // namespace opscope::sql
