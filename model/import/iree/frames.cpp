#include "model/import/iree/frames.h"

#include <absl/numeric/int128.h>
#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/text/numbers.h"

namespace opscope::iree {
namespace {

constexpr std::string_view kTypePrefix = "application/vnd.iree.hal.profile.";

// Grows `buffer` only as bytes arrive, so that a length in the file sizes no allocation. False if the input ends first.
bool readUpTo(Input& input, std::string& buffer, uint64_t from, uint64_t to) {
  constexpr uint64_t kStep = uint64_t{4} << 20;
  while (from < to) {
    const uint64_t count = std::min(to - from, kStep);
    requireAtMost(from + count, limits::kRecordBytes, "bytes in one record");
    if (buffer.size() < from + count) buffer.resize(from + count);
    if (input.read({buffer.data() + from, count}) < count) return false;
    from += count;
  }
  return true;
}

bool lengthsAddUp(const Record& header) {
  using namespace frame_header;
  return header[kHeaderLength] >= kSize && header[kFlags] == 0 &&
         absl::uint128(header[kPayloadLength]) + header[kHeaderLength] + header[kTypeLength] + header[kNameLength] ==
             header[kLength];
}

Frame frameOf(const Record& whole) {
  using namespace frame_header;
  const size_t nameAt = size_t{whole[kHeaderLength]} + whole[kTypeLength];
  const size_t payloadAt = nameAt + whole[kNameLength];
  const std::string_view type = whole.text(whole[kHeaderLength], whole[kTypeLength]);
  return {whole,
          type.starts_with(kTypePrefix) ? type.substr(kTypePrefix.size()) : "",
          whole.text(nameAt, whole[kNameLength]),
          {whole.bytes.substr(payloadAt), whole.offset + payloadAt}};
}

}  // namespace

absl::StatusOr<std::string> forEachFrame(Input& input, absl::FunctionRef<void(const Frame&)> visit) {
  constexpr std::string_view kCopyAgain = "Copy the bundle again, or capture it with --device_profiling_output.";
  std::string buffer;
  if (!readUpTo(input, buffer, 0, file_header::kSize) || !buffer.starts_with(kMagic)) {
    return errorWithAdvice("does not start with the 24 bytes that head an IREE bundle", kCopyAgain);
  }
  const Record head{buffer};
  if (head[file_header::kMajor] != 1 || head[file_header::kFlags] != 0) {
    return errorWithAdvice(fmt::format("is an IREE bundle of version {} with flags {:#x}", head[file_header::kMajor],
                                       head[file_header::kFlags]),
                           "opscope reads version 1 without flags.");
  }
  const uint64_t declared = head[file_header::kFileLength];  // 0 while no session has ended.
  uint64_t offset = head[file_header::kHeaderLength];
  if (offset < file_header::kSize || !readUpTo(input, buffer, file_header::kSize, offset)) {
    return errorWithAdvice("has a damaged header: the length at byte 8 is wrong", kCopyAgain);
  }
  const auto stop = [&](std::string_view how) {
    return fmt::format("is {} at byte {}", how, formatCount(static_cast<int64_t>(offset)));
  };
  char next = 0;
  while (declared == 0 || offset < declared) {
    if (input.read({&next, 1}) == 0) return declared == 0 ? "" : stop("cut short");
    buffer[0] = next;
    if (!readUpTo(input, buffer, 1, frame_header::kSize)) return stop("cut short");
    const uint64_t length = Record{buffer}[frame_header::kLength];
    if (!lengthsAddUp({buffer}) || (declared != 0 && length > declared - offset)) return stop("damaged");
    if (!readUpTo(input, buffer, frame_header::kSize, length)) return stop("cut short");
    visit(frameOf({std::string_view(buffer).substr(0, length), offset}));
    offset += length;
  }
  return input.read({&next, 1}) == 0 ? "" : stop("followed by other bytes, perhaps of a session that never ended,");
}

}  // namespace opscope::iree
