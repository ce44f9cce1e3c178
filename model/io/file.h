#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace opscope {

// An open file; all of the model's calls to the platform's file API are here. Files are read, not mapped, because a
// mapped file that shrinks kills the process.
class File {
 public:
  // For reading only. "-" is standard input.
  static absl::StatusOr<std::shared_ptr<File>> open(const std::string& path);
  // Has no name, so it vanishes however the program ends.
  static absl::StatusOr<std::shared_ptr<File>> temporary();
  // A temporary file, ready to be read.
  static absl::StatusOr<std::shared_ptr<File>> holding(std::span<const char> bytes);

  explicit File(int descriptor);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  bool seekable() const { return seekable_; }
  uint64_t size() const { return size_; }
  // False once another program has rewritten or cut the file.
  bool unchanged() const;

  // Both fill `buffer` unless the file ends first, and return the number of bytes read.
  absl::StatusOr<size_t> readAt(uint64_t offset, std::span<char> buffer) const;
  absl::StatusOr<size_t> readNext(std::span<char> buffer);

  absl::Status append(std::span<const char> bytes);

 private:
  int descriptor_;
  bool seekable_ = false;
  bool ours_ = false;
  uint64_t size_ = 0;
  uint64_t position_ = 0;
  int64_t modifiedNs_ = 0;
};

}  // namespace opscope
