#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace opscope {

// An open file, implemented in model/platform. Files are read, not mapped, because a mapped file that shrinks kills the
// process.
class File {
 public:
  // For reading only. "-" is standard input.
  static absl::StatusOr<std::shared_ptr<File>> open(const std::string& path);
  // Has no name, so it vanishes however the program ends.
  static absl::StatusOr<std::shared_ptr<File>> temporary();
  // A temporary file, ready to be read.
  static absl::StatusOr<std::shared_ptr<File>> holding(std::span<const char> bytes);

  explicit File(int descriptor);
  // The bytes of a temporary file from `offset` to its present end.
  File(std::shared_ptr<const File> whole, uint64_t offset);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  bool seekable() const { return seekable_; }
  uint64_t size() const { return size_; }
  // False once another program has rewritten or cut the file.
  bool unchanged() const;

  // Fills `buffer` unless the file ends first, and returns the number of bytes read. What is not seekable must be read
  // in order.
  absl::StatusOr<size_t> readAt(uint64_t offset, std::span<char> buffer) const;

  absl::Status append(std::span<const char> bytes);

 private:
  int descriptor_ = -1;
  std::shared_ptr<const File> whole_;
  uint64_t offset_ = 0;  // In `whole_`.
  bool seekable_ = false;
  bool ours_ = false;
  uint64_t size_ = 0;
  int64_t modifiedNs_ = 0;
};

}  // namespace opscope
