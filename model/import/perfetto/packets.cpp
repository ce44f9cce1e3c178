#include "model/import/perfetto/packets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "model/import/tally.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::perfetto {
namespace {

constexpr size_t kPieceBytes = size_t{32} << 10;  // Its decoded packets stay in the cache.

bool isCompressed(const Packet& packet) { return packet.content.number == kDeflated || packet.content.number == kZstd; }

void decode(std::string_view bytes, Packet& packet) {
  packet.timestamp = packet.clock = std::nullopt;
  packet.sequence = 0;
  packet.clearsState = packet.needsState = packet.followsLoss = false;
  packet.interned.clear();
  packet.defaults = {};
  packet.content = {};
  packet.sound = forEachField(bytes, [&](const WireField& field) {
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
  packet.event.clear();
  if (packet.content.number == kTrackEvent) packet.event.decode(packet.content.bytes);
}

// Some whole packets of the file.
struct Piece {
  std::string bytes;
  uint64_t offset = 0;
  std::vector<Packet> packets;  // The first `count` are of this piece; the others are kept for their room.
  size_t count = 0;
};

// Calls `visit` with each of the whole packets at the start, and where it lies. Returns their size.
template <typename Visit>
size_t forEachWhole(std::string_view bytes, Visit visit) {
  WireReader packets(bytes);
  size_t used = 0;
  for (WireField field; packets.next(field) && field.isBytes(1); used = bytes.size() - packets.left())
    visit(field.bytes, used);
  return used;
}

class PacketReader {
 public:
  PacketReader(Input& input, absl::FunctionRef<void(const Packet&)> visit) : input_(input), visit_(visit) {}

  std::vector<std::string> run() {
    constexpr size_t kSlots = 6;
    std::vector<Piece> pieces(kSlots);
    runPipeline(pieces.size(), {.take = [&](size_t own) { return take(pieces[own]); },
                                .prepare = [&](size_t own) { prepare(pieces[own]); },
                                .commit = [&](size_t own) { commit(pieces[own]); }});
    return warnings(!rest_.empty());
  }

 private:
  static constexpr char kPacketTag = 0x0A;

  bool take(Piece& piece) {
    if (ended_) return false;
    const size_t kept = rest_.size();
    piece.bytes.resize(kept + std::max(kept, kPieceBytes));
    rest_.copy(piece.bytes.data(), kept);
    const std::scoped_lock lock(inputMutex_);
    const size_t count = input_.read(std::span(piece.bytes).subspan(kept));
    const std::string_view bytes(piece.bytes.data(), kept + count);
    const size_t used = forEachWhole(bytes, [](std::string_view /*packet*/, size_t /*at*/) {});
    rest_ = bytes.substr(used);
    requireAtMost(rest_.size(), limits::kRecordBytes, "bytes in one packet");
    ended_ = count == 0 || (!rest_.empty() && rest_[0] != kPacketTag);
    piece.bytes.resize(used);
    piece.offset = std::exchange(offset_, offset_ + used);
    return true;
  }

  static void prepare(Piece& piece) {
    piece.count = 0;
    forEachWhole(piece.bytes, [&](std::string_view bytes, size_t at) {
      Packet& packet = piece.count < piece.packets.size() ? piece.packets[piece.count] : piece.packets.emplace_back();
      ++piece.count;
      decode(bytes, packet);
      packet.offset = piece.offset + at;
    });
  }

  void commit(const Piece& piece) {
    for (const Packet& packet : std::span(piece.packets).first(piece.count)) {
      if (packet.sound && !isCompressed(packet)) {
        visit_(packet);
      } else if (!packet.sound || !readCompressed(packet)) {
        damaged_.note(packet.offset);
      }
    }
  }

  bool readCompressed(const Packet& outer) {
    const WireField& field = outer.content;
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
      if (const std::scoped_lock lock(inputMutex_); !input_.checkUnpacked(unpackedBytes_).ok())
        throw LimitExceeded(limits::kUnpackingRatio, "times its size in compressed packets");
      requireAtMost(plain.size(), limits::kRecordBytes, "bytes in one packet");
    }
    Packet packet;
    const size_t used = forEachWhole(plain, [&](std::string_view bytes, size_t /*at*/) {
      decode(bytes, packet);
      if (!packet.sound || isCompressed(packet)) return damaged_.note(outer.offset);
      visit_(packet);
    });
    return used == plain.size() && decoder->complete();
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
  std::mutex inputMutex_;
  absl::FunctionRef<void(const Packet&)> visit_;
  uint64_t offset_ = 0;
  std::string rest_;  // The start of a packet.
  bool ended_ = false;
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
