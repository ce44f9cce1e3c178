#include "model/io/sqlite_storage.h"

#include <fmt/format.h>

#include <algorithm>

namespace opscope {

struct SqliteStorage::Opened : sqlite3_file {
  SqliteStorage* storage;
};

SqliteStorage::SqliteStorage(const File& file, Progress* progress)
    : file_(file),
      progress_(progress),
      name_(fmt::format("opscope-{}", fmt::ptr(this))),
      vfs_(*sqlite3_vfs_find(nullptr)) {
  vfs_.szOsFile = sizeof(Opened);
  vfs_.zName = name();
  vfs_.pAppData = this;
  vfs_.xOpen = open;
  vfs_.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_READONLY; };
  vfs_.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) {
    *exists = 0;
    return SQLITE_OK;
  };
  vfs_.xFullPathname = [](sqlite3_vfs*, const char* name, int room, char* path) {
    sqlite3_snprintf(room, path, "%s", name);
    return SQLITE_OK;
  };
  sqlite3_vfs_register(&vfs_, 0);
}

int SqliteStorage::open(sqlite3_vfs* vfs, const char* /*name*/, sqlite3_file* file, int flags, int* givenFlags) {
  static constexpr sqlite3_io_methods kMethods = {
      .iVersion = 1,
      .xClose = [](sqlite3_file*) { return SQLITE_OK; },
      .xRead =
          [](sqlite3_file* opened, void* bytes, int count, sqlite3_int64 offset) {
            return static_cast<Opened*>(opened)->storage->read({static_cast<char*>(bytes), static_cast<size_t>(count)},
                                                               static_cast<uint64_t>(offset));
          },
      .xWrite = [](sqlite3_file*, const void*, int, sqlite3_int64) { return SQLITE_READONLY; },
      .xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_READONLY; },
      .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
      .xFileSize =
          [](sqlite3_file* opened, sqlite3_int64* size) {
            *size = static_cast<sqlite3_int64>(static_cast<Opened*>(opened)->storage->file_.size());
            return SQLITE_OK;
          },
      .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
      .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
      .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
      // So it looks for no journal, and takes no lock.
      .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_IMMUTABLE; },
  };
  file->pMethods = nullptr;
  if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
  *static_cast<Opened*>(file) = {{&kMethods}, static_cast<SqliteStorage*>(vfs->pAppData)};
  if (givenFlags != nullptr) *givenFlags = flags;
  return SQLITE_OK;
}

int SqliteStorage::read(std::span<char> bytes, uint64_t offset) {
  const absl::StatusOr<size_t> count = file_.readAt(offset, bytes);
  if (!count.ok()) return SQLITE_IOERR_READ;
  if (progress_ != nullptr) progress_->bytesDone = std::min(progress_->bytesDone + *count, file_.size());
  std::ranges::fill(bytes.subspan(*count), 0);
  return *count == bytes.size() ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

}  // namespace opscope
