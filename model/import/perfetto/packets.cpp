#include "model/import/perfetto/packets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/base/limits.h"
#include "model/import/tally.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::perfetto {
namespace {

constexpr size_t kPieceBytes = size_t{256} << 10;

bool decode(std::string_view bytes, Packet& packet) {
  packet = {.interned = std::move(packet.interned)};
  packet.interned.clear();
  return forEachField(bytes, [&](const WireField& field) {
    switch (field.number) {
      case 8:
        packet.timestamp = field.value;
        break;
      case 10:
        packet.sequence = field.value;
        break;
      case 12:
        packet.interned.push_back(field.bytes);
        break;
      case 13:
        packet.clearsState = packet.clearsState || (field.value & 1U) != 0;
        packet.needsState = (field.value & 2U) != 0;
        break;
      case 41:
        packet.clearsState = packet.clearsState || field.value != 0;
        break;
      case 42:
        packet.followsLoss = field.value != 0;
        break;
      case 58:
        packet.clock = field.value;
        break;
      case 59:
        packet.defaults = field.bytes;
        break;
      case kFtrace:
      case kClocks:
      case kTrackEvent:
      case kStatistics:
      case kDeflated:
      case kGpuCounters:
      case kRenderStage:
      case kTrack:
      case kZstd:
        if (field.type == WireType::Bytes) packet.content = field;
        break;
      default:
        break;
    }
  });
}

class PacketReader {
 public:
  PacketReader(Input& input, absl::FunctionRef<void(const Packet&)> visit) : input_(input), visit_(visit) {}

  std::vector<std::string> run() {
    std::string buffer;
    for (size_t kept = 0;;) {
      buffer.resize(kept + std::max(kept, kPieceBytes));
      const size_t count = input_.read(std::span(buffer).subspan(kept));
      const std::string_view bytes(buffer.data(), kept + count);
      const size_t used = readWhole(bytes, false);
      kept = bytes.size() - used;
      requireAtMost(kept, limits::kRecordBytes, "bytes in one packet");
      if (count == 0 || (kept > 0 && bytes[used] != kPacketTag)) return warnings(kept > 0);
      buffer.erase(0, used);
    }
  }

 private:
  static constexpr char kPacketTag = 0x0A;

  // Returns the size of the whole packets at the start.
  size_t readWhole(std::string_view bytes, bool unpacked) {
    WireReader packets(bytes);
    size_t used = 0;
    Packet packet;
    for (WireField field; packets.next(field) && field.isBytes(1); used = bytes.size() - packets.left()) {
      const bool sound = decode(field.bytes, packet);
      const bool compressed = packet.content.number == kDeflated || packet.content.number == kZstd;
      if (sound && !compressed) visit_(packet);
      if (!sound || (compressed && (unpacked || !readCompressed(packet.content)))) damaged_.note(offset_);
      if (!unpacked) offset_ += bytes.size() - packets.left() - used;
    }
    return used;
  }

  bool readCompressed(const WireField& field) {
    const std::unique_ptr<Decoder> decoder = field.number == kZstd ? decompressorFor(field.bytes) : zlibDecompressor();
    if (!decoder) return false;
    std::string packed(field.bytes);
    std::span<char> left(packed);
    std::string plain;
    for (bool more = true; more;) {
      const size_t size = plain.size();
      plain.resize(size + kPieceBytes);
      std::span<char> room = std::span(plain).subspan(size);
      more = decoder->decode(left, room) && room.empty() && !decoder->complete();
      plain.resize(plain.size() - room.size());
      unpackedBytes_ += plain.size() - size;
      if (!input_.checkUnpacked(unpackedBytes_).ok())
        throw LimitExceeded(limits::kUnpackingRatio, "times its size in compressed packets");
      requireAtMost(plain.size(), limits::kRecordBytes, "bytes in one packet");
    }
    return readWhole(plain, true) == plain.size() && decoder->complete();
  }

  std::vector<std::string> warnings(bool cut) const {
    std::vector<std::string> texts;
    if (damaged_.count > 0) texts.push_back(damaged_.warning("Skipped damaged packets", "packet"));
    if (cut)
      texts.push_back(fmt::format("The trace is cut short or damaged: every whole packet up to byte {} was kept.",
                                  formatCount(static_cast<int64_t>(offset_))));
    return texts;
  }

  Input& input_;
  absl::FunctionRef<void(const Packet&)> visit_;
  uint64_t offset_ = 0;
  uint64_t unpackedBytes_ = 0;
  Tally damaged_;
};

}  // namespace

bool startsTrace(std::string_view prefix) {
  // Timestamp and sequence id; events, the trace's configuration, a synchronisation marker and the trace's id.
  constexpr std::array kNumbers = {8, 10};
  constexpr auto kMessages = std::to_array<int>({kTrackEvent, 33, 36, kDeflated, kRenderStage, kTrack, 89, kZstd});
  constexpr int kMostPackets = 8;
  WireReader packets(prefix);
  bool marked = false;
  int count = 0;
  for (WireField packet; count < kMostPackets && packets.nextOrRest(packet); ++count) {
    if (!packet.isBytes(1)) return false;
    // A text may start with a line break, which is this field's tag.
    const bool isText = std::ranges::all_of(packet.bytes, [](char c) { return (c >= ' ' && c <= '~') || isSpace(c); });
    WireReader fields(packet.bytes);
    for (WireField field; !isText && fields.nextOrRest(field);) {
      marked = marked || std::ranges::any_of(kNumbers, [&](int number) { return field.isVarint(number); }) ||
               std::ranges::any_of(kMessages, [&](int number) { return field.isBytes(number); });
    }
    if (fields.damaged() && !packets.damaged()) return false;
  }
  return marked;
}

std::vector<std::string> forEachPacket(Input& input, absl::FunctionRef<void(const Packet&)> visit) {
  return PacketReader(input, visit).run();
}

}  // namespace opscope::perfetto
