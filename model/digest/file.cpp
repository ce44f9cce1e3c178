#include "model/digest/file.h"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include "model/base/errors.h"
#include "model/digest/reader.h"
#include "model/digest/version.h"
#include "model/digest/writer.h"

namespace opscope::digest {
namespace {

// After the magic's tag and length.
constexpr size_t kMagicOffset = 2;

// Read by itself, since a later version's other fields may not parse. 0 if there is none.
uint32_t versionOf(std::string_view content) {
  constexpr uint32_t kVersionTag = 0x10;
  content = content.substr(kMagicOffset + kMagic.size(), 16);
  google::protobuf::io::CodedInputStream stream(reinterpret_cast<const uint8_t*>(content.data()),
                                                static_cast<int>(content.size()));
  uint32_t version = 0;
  return stream.ReadTag() == kVersionTag && stream.ReadVarint32(&version) ? version : 0;
}

}  // namespace

Confidence sniff(std::string_view prefix) {
  return prefix.starts_with('\n') && prefix.substr(std::min(kMagicOffset, prefix.size())).starts_with(kMagic)
             ? Confidence::Certain
             : Confidence::No;
}

absl::StatusOr<Digest> read(Input& input) {
  const auto damaged = [] {
    return errorWithAdvice("is not a whole digest: it is cut short or damaged",
                           "Copy it again, or make it again with opscope digest.");
  };
  const auto content = input.readAll(limits::kRecordBytes);
  if (!content || sniff(*content) == Confidence::No || versionOf(*content) == 0) return damaged();
  if (const uint32_t version = versionOf(*content); version > kVersion) {
    return errorWithAdvice(
        fmt::format("is a digest of version {}, which is newer than this opscope reads ({})", version, kVersion),
        "Upgrade opscope, or make the digest again with this one.");
  }
  std::optional<Digest> digest = content->ends_with(checksumOf(*content)) ? parse(*content) : std::nullopt;
  if (!digest) return damaged();
  return *std::move(digest);
}

}  // namespace opscope::digest
