#include "model/io/tar_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include <vector>

#include "model/base/cancellation.h"
#include "model/base/platform/utf8_locale.h"

namespace opscope {

TarWriter::TarWriter(Sink sink) : sink_(std::move(sink)), archive_(archive_write_new(), archive_write_free) {
  if (!archive_) throw std::bad_alloc();
  archive_write_set_format_pax_restricted(archive_.get());
  archive_write_set_bytes_per_block(archive_.get(), 0);
  const auto write = [](archive* /*archive*/, void* own, const void* bytes, size_t size) {
    return (*static_cast<Sink*>(own))({static_cast<const char*>(bytes), size}) ? static_cast<la_ssize_t>(size) : -1;
  };
  archive_write_open(archive_.get(), &sink_, nullptr, write, nullptr);
}

absl::Status TarWriter::check(bool sound) const {
  const char* reason = archive_error_string(archive_.get());
  return sound ? absl::OkStatus() : absl::UnavailableError(reason != nullptr ? reason : "it could not be written");
}

absl::Status TarWriter::add(const std::string& name, const File& content) {
  const Utf8Locale utf8;
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
  absl::Status status = check(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
  std::vector<char> block(size_t{1} << 20);
  for (uint64_t done = 0; done < content.size() && status.ok(); done += block.size()) {
    stopIfCancelled();
    block.resize(std::min<uint64_t>(block.size(), content.size() - done));
    const absl::StatusOr<size_t> count = content.readAt(done, block);
    if (!count.ok()) return count.status();
    if (*count < block.size()) return absl::DataLossError(name + " shrank while it was read");
    status = check(archive_write_data(archive_.get(), block.data(), block.size()) == std::ssize(block));
  }
  return status;
}

absl::Status TarWriter::finish() { return check(archive_write_close(archive_.get()) == ARCHIVE_OK); }

}  // namespace opscope
