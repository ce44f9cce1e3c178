#pragma once

#include <sqlite3.h>

#include <string>

#include "model/io/file.h"
#include "model/io/progress.h"

namespace opscope {

// Lets SQLite read a File, which may have no name, or be part of an archive. It can open nothing else.
class SqliteStorage {
 public:
  SqliteStorage(const File& file, Progress* progress);
  SqliteStorage(const SqliteStorage&) = delete;
  SqliteStorage& operator=(const SqliteStorage&) = delete;
  ~SqliteStorage() { sqlite3_vfs_unregister(&vfs_); }

  // For sqlite3_open_v2.
  const char* name() const { return name_.c_str(); }

 private:
  struct Opened;

  static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* givenFlags);
  int read(std::span<char> bytes, uint64_t offset);

  const File& file_;
  Progress* progress_;
  std::string name_;
  sqlite3_vfs vfs_;
};

}  // namespace opscope
