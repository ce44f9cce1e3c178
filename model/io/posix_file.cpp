#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>

#include "model/base/errors.h"
#include "model/base/platform/temporary.h"
#include "model/io/file.h"

namespace opscope {
namespace {

constexpr std::string_view kTemporaryAdvice = "Set TMPDIR to a folder with room for the unpacked profile.";

int64_t modifiedNs(const struct stat& info) { return (info.st_mtim.tv_sec * 1'000'000'000) + info.st_mtim.tv_nsec; }

// Repeats a partial or interrupted transfer. Leaves errno set when it returns nothing.
template <typename Transfer>
std::optional<size_t> transferAll(size_t size, Transfer transfer) {
  size_t done = 0;
  while (done < size) {
    const ssize_t count = transfer(done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) done += static_cast<size_t>(count);
  }
  return done;
}

}  // namespace

absl::StatusOr<std::shared_ptr<File>> File::open(const std::string& path) {
  const int descriptor = path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return errorWithAdvice(fmt::format("cannot be opened: {}", systemErrorText(errno)),
                           "Check the path, and that you may read the file.");
  }
  return std::make_shared<File>(descriptor);
}

absl::StatusOr<std::shared_ptr<File>> File::temporary() {
  const std::string folder = temporaryFolder();
  const int descriptor = openUnnamedFile(folder);
  if (descriptor < 0) {
    return errorWithAdvice(fmt::format("cannot make a temporary file in {}: {}", folder, systemErrorText(errno)),
                           kTemporaryAdvice);
  }
  auto file = std::make_shared<File>(descriptor);
  file->ours_ = true;
  return file;
}

absl::StatusOr<std::shared_ptr<File>> File::holding(std::span<const char> bytes) {
  auto file = temporary();
  if (!file.ok()) return file;
  if (absl::Status written = (*file)->append(bytes); !written.ok()) return written;

  return file;
}

File::File(int descriptor) : descriptor_(descriptor) {
  struct stat info{};
  if (::fstat(descriptor_, &info) != 0 || !S_ISREG(info.st_mode) || ::lseek(descriptor_, 0, SEEK_CUR) != 0) return;
  seekable_ = true;
  size_ = static_cast<uint64_t>(info.st_size);
  modifiedNs_ = modifiedNs(info);
}

File::File(std::shared_ptr<const File> whole, uint64_t offset)
    : whole_(std::move(whole)), offset_(offset), seekable_(true), ours_(true), size_(whole_->size() - offset) {}

File::~File() {
  if (!whole_) ::close(descriptor_);
}

bool File::unchanged() const {
  struct stat info{};
  return ours_ || (::fstat(descriptor_, &info) == 0 && static_cast<uint64_t>(info.st_size) == size_ &&
                   modifiedNs(info) == modifiedNs_);
}

absl::StatusOr<size_t> File::readAt(uint64_t offset, std::span<char> buffer) const {
  if (whole_)
    return whole_->readAt(offset_ + offset, buffer.first(std::min(buffer.size(), size_ - std::min(offset, size_))));
  const auto count = transferAll(buffer.size(), [&](size_t done) {
    const std::span<char> rest = buffer.subspan(done);
    return seekable_ ? ::pread(descriptor_, rest.data(), rest.size(), static_cast<off_t>(offset + done))
                     : ::read(descriptor_, rest.data(), rest.size());
  });
  if (count) return *count;
  return errorWithAdvice(fmt::format("reading failed near byte {}: {}", offset, systemErrorText(errno)),
                         "Check the disk or the network share, or copy the file and open the copy.");
}

absl::Status File::append(std::span<const char> bytes) {
  const auto count = transferAll(
      bytes.size(), [&](size_t done) { return ::write(descriptor_, bytes.data() + done, bytes.size() - done); });
  if (count != bytes.size()) {
    return errorWithAdvice(fmt::format("cannot write a temporary file: {}", systemErrorText(errno)), kTemporaryAdvice);
  }
  size_ += bytes.size();
  return absl::OkStatus();
}

}  // namespace opscope
