#include "tests/support/packing.h"

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

#include "model/io/input.h"

namespace opscope::test {
namespace {

std::string archiveOf(const NamedFiles& files, int format, int filter = ARCHIVE_FILTER_NONE) {
  std::string bytes;
  const auto append = [](archive* /*writer*/, void* target, const void* block, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const auto& [name, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

}  // namespace

std::string gzipOf(std::string_view content) {
  return archiveOf({{"content", std::string(content)}}, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
}

std::string zstdOf(std::string_view content) {
  std::string packed(ZSTD_compressBound(content.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), 1));
  return packed;
}

std::string zipOf(const NamedFiles& files) { return archiveOf(files, ARCHIVE_FORMAT_ZIP); }

std::string tarOf(const NamedFiles& files) { return archiveOf(files, ARCHIVE_FORMAT_TAR_PAX_RESTRICTED); }

std::string unpacked(const std::string& path) {
  Progress progress;
  return Input::open(path, progress).value()->readAll(SIZE_MAX).value_or("");
}

}  // namespace opscope::test
