#include <sqlite3.h>

#include <iostream>
#include <string>

// The baseline for a database: bare_select FILE TABLE... steps through every row, and keeps nothing.
int main(int argc, char** argv) {
  sqlite3* database = nullptr;
  if (argc < 2 || sqlite3_open_v2(argv[1], &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK)
    return 2;
  size_t rows = 0;
  for (int table = 2; table < argc; ++table) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(database, (std::string("SELECT * FROM ") + argv[table]).c_str(), -1, &statement, nullptr) !=
        SQLITE_OK)
      return 2;
    while (sqlite3_step(statement) == SQLITE_ROW) ++rows;
    sqlite3_finalize(statement);
  }
  std::cout << rows << " rows\n";
  return sqlite3_close(database);
}
