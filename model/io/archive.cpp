#include "model/io/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/base/platform/utf8_locale.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr size_t kBlockBytes = size_t{256} << 10;

// Reads in order, so that a pipe and an archive whose end is lost work too.
class MemberReader {
 public:
  explicit MemberReader(Input& input) : input_(input) {
    if (!archive_) throw std::bad_alloc();
    archive_read_support_format_tar(archive_.get());
    archive_read_support_format_zip_streamable(archive_.get());
    const auto supply = [](archive* /*archive*/, void* self, const void** block) {
      auto& reader = *static_cast<MemberReader*>(self);
      *block = reader.block_.data();
      return static_cast<la_ssize_t>(reader.input_.read(reader.block_));
    };
    check(archive_read_open(archive_.get(), this, nullptr, supply, nullptr) == ARCHIVE_OK);
  }

  struct Header {
    std::string name;
    std::string sameAs;  // For a hard link.
  };

  // Of the next plain file.
  std::optional<Header> next() {
    const Utf8Locale utf8;  // libarchive spells names in the locale, and gives none where that fails.
    for (archive_entry* entry = nullptr; damage_.empty();) {
      const int result = archive_read_next_header(archive_.get(), &entry);
      // A name that is not the UTF-8 it claims to be is a warning.
      if (result == ARCHIVE_EOF || !check(result == ARCHIVE_OK || result == ARCHIVE_WARN)) break;
      const char* target = archive_entry_hardlink(entry);
      if (archive_entry_filetype(entry) != AE_IFREG && target == nullptr) continue;
      const char* name = archive_entry_pathname(entry);
      return Header{name != nullptr ? name : fmt::format("file-{}", archive_file_count(archive_.get())),
                    target != nullptr ? target : ""};
    }
    return std::nullopt;
  }

  size_t read(std::span<char> buffer) {
    // In small steps, since a step that meets damage gives nothing.
    constexpr size_t kStep = 4096;
    size_t done = 0;
    while (done < buffer.size()) {
      const la_ssize_t count = archive_read_data(archive_.get(), &buffer[done], std::min(kStep, buffer.size() - done));
      if (!check(count >= 0) || count == 0) break;
      done += static_cast<size_t>(count);
    }
    return done;
  }

  const std::string& damage() const { return damage_; }

 private:
  bool check(bool sound) {
    if (sound || !damage_.empty()) return sound;
    const char* reason = archive_error_string(archive_.get());
    damage_ = validUtf8(trimmed(reason != nullptr ? reason : "cut short"));
    return false;
  }

  Input& input_;
  std::vector<char> block_ = std::vector<char>(kBlockBytes);
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
  std::string damage_;
};

class Unpacker {
 public:
  Unpacker(Input& outermost, std::shared_ptr<File> store, absl::FunctionRef<bool(std::string_view)> wanted)
      : outermost_(outermost), store_(std::move(store)), wanted_(wanted) {}

  absl::Status unpack(Input& input, const std::filesystem::path& folder, size_t depth) {
    requireAtMost(depth, limits::kPackingLayers, "archives inside one another");
    MemberReader reader(input);
    const auto inFolder = [&](const std::filesystem::path& name) {
      return folder / name.lexically_normal().relative_path();
    };
    while (const auto header = reader.next()) {
      requireAtMost(++seen_, limits::kArchiveMembers, "files in an archive");
      const auto name = inFolder(header->name);
      if (name.filename().native().starts_with("._")) continue;  // macOS keeps a file's attributes there.
      if (!header->sameAs.empty()) {
        if (const auto place = places_.find(inFolder(header->sameAs)); place != places_.end())
          put(name, result.members[place->second].content);
        continue;
      }
      const uint64_t offset = store_->size();
      if (absl::Status copied = copyMember(reader); !copied.ok()) return copied;
      if (absl::Status added = add(name, std::make_shared<const File>(store_, offset), depth); !added.ok())
        return added;
    }
    if (input.failed()) return input.fault();
    const std::string damage = input.fault().ok() ? reader.damage() : std::string(input.fault().message());
    if (!damage.empty()) result.damage = damage;
    return absl::OkStatus();
  }

  Archive result;

 private:
  absl::Status copyMember(MemberReader& reader) {
    std::string_view block(block_.data(), reader.read(block_));
    const bool whole = startsArchive(block) || decompressorFor(block) || transcoderFor(block) || wanted_(block);
    for (bool first = true; !block.empty(); first = false, block = {block_.data(), reader.read(block_)}) {
      unpacked_ += block.size();
      absl::Status status = outermost_.checkUnpacked(unpacked_);
      if (whole || first) status.Update(store_->append(block));
      if (outermost_.progress().cancelled) status.Update(absl::CancelledError("cancelled"));
      if (!status.ok()) return status;
    }
    return absl::OkStatus();
  }

  absl::Status add(const std::filesystem::path& name, std::shared_ptr<const File> content, size_t depth) {
    Progress unwatched;
    if (Input inner(content, unwatched); startsArchive(inner.prefix())) return unpack(inner, name, depth + 1);
    put(name, std::move(content));
    return absl::OkStatus();
  }

  // tar updates a file by appending it again.
  void put(const std::string& name, std::shared_ptr<const File> content) {
    const auto [place, isNew] = places_.try_emplace(name, result.members.size());
    if (isNew) result.members.push_back({name});
    result.members[place->second].content = std::move(content);
  }

  Input& outermost_;
  std::shared_ptr<File> store_;
  absl::FunctionRef<bool(std::string_view)> wanted_;
  std::vector<char> block_ = std::vector<char>(kBlockBytes);
  std::map<std::string, size_t> places_;
  size_t seen_ = 0;
  uint64_t unpacked_ = 0;
};

}  // namespace

bool startsArchive(std::string_view prefix) {
  constexpr size_t kTarMagicAt = 257;
  // The second is an empty zip. A tar header starts with a name that is padded with zeros.
  return prefix.starts_with("PK\x03\x04") || prefix.starts_with("PK\x05\x06") ||
         (prefix.size() > kTarMagicAt && prefix.substr(kTarMagicAt).starts_with("ustar") &&
          prefix[kTarMagicAt - 1] == '\0');
}

std::string firstMemberOf(Input& input, size_t mostBytes) {
  MemberReader reader(input);
  std::string content;
  std::vector<char> block(kBlockBytes);
  for (bool more = reader.next().has_value(); more && content.size() < mostBytes;) {
    const size_t count = reader.read(block);
    content.append(block.data(), count);
    more = count > 0;
  }
  return content;
}

absl::StatusOr<Archive> unpackArchive(Input& input, absl::FunctionRef<bool(std::string_view start)> wanted) {
  auto store = File::temporary();
  if (!store.ok()) return store.status();
  Unpacker unpacker(input, *std::move(store), wanted);
  if (absl::Status status = unpacker.unpack(input, {}, 1); !status.ok()) return status;
  Archive& archive = unpacker.result;
  std::ranges::sort(archive.members, {}, &Archive::Member::name);
  if (archive.damage.empty()) return std::move(archive);
  if (std::ranges::all_of(archive.members, [](const Archive::Member& one) { return one.content->size() == 0; })) {
    return errorWithAdvice(fmt::format("is an archive that cannot be unpacked ({})", archive.damage),
                           "Download it again. If it has a password, unpack it yourself.");
  }
  archive.damage = fmt::format("The archive is cut short or damaged ({}); what follows is lost.", archive.damage);
  return std::move(archive);
}

}  // namespace opscope
