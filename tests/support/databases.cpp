#include "tests/support/databases.h"

#include <sqlite3.h>

#include <memory>
#include <stdexcept>

namespace opscope::test {

std::string databaseOf(const std::string& sql) {
  sqlite3* opened = nullptr;
  sqlite3_open(":memory:", &opened);
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(opened, sqlite3_close);
  // Small pages make seeds that the fuzzers can take whole.
  if (sqlite3_exec(opened, ("PRAGMA page_size = 512;" + sql).c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    throw std::runtime_error(sqlite3_errmsg(opened));
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(sqlite3_serialize(opened, "main", &size, 0),
                                                                      sqlite3_free);
  return {bytes.get(), bytes.get() + size};
}

}  // namespace opscope::test
