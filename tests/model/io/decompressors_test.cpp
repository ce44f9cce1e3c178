#include <fmt/format.h>

#include <QTest>
#include <algorithm>
#include <random>

#include "model/io/decoder.h"
#include "tests/support/packing.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

constexpr uint32_t kSeeds = 64;
constexpr size_t kFixedHeaderBytes = 10;
constexpr size_t kFlagsAt = 3;
enum HeaderFlag : uint8_t { kChecksum = 2, kExtra = 4, kName = 8, kComment = 16 };

std::string littleEndian(size_t value, int bytes) {
  std::string text;
  for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(value >> (8 * byte));
  return text;
}

uint32_t crc32Of(std::string_view bytes) {
  uint32_t crc = UINT32_MAX;
  for (const char byte : bytes) {
    crc ^= static_cast<uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

// Of `values` different bytes, the first of which is `lowest`.
std::string randomBytes(std::mt19937& random, size_t size, unsigned lowest, unsigned values) {
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(lowest + (random() % values));
  return bytes;
}

// A gzip member whose header has the fields of `flags`, each shorter than `longest`.
std::string memberOf(std::string_view content, unsigned flags, size_t longest, std::mt19937& random) {
  const std::string plain = gzipOf(content);
  std::string header = plain.substr(0, kFixedHeaderBytes);
  const size_t dataAt = (header[kFlagsAt] & kName) != 0 ? plain.find('\0', kFixedHeaderBytes) + 1 : kFixedHeaderBytes;
  header[kFlagsAt] = static_cast<char>(flags);
  if ((flags & kExtra) != 0) {
    const size_t size = random() % std::min<size_t>(longest, UINT16_MAX);
    header += littleEndian(size, 2) + randomBytes(random, size, 0, 256);
  }
  for (const HeaderFlag text : {kName, kComment}) {
    if ((flags & text) != 0) header += randomBytes(random, random() % longest, 1, 255) + '\0';
  }
  if ((flags & kChecksum) != 0) header += littleEndian(crc32Of(header), 2);
  return header + plain.substr(dataAt);
}

struct Packed {
  std::string content;
  std::string bytes;
};

// Some members are empty, and some do not compress. The seeds give the first one every set of flags.
Packed randomMembers(uint32_t seed, size_t longest) {
  std::mt19937 random(seed);
  Packed packed;
  for (int member = 0; member < 6; ++member) {
    const size_t size = random() % 4 == 0 ? 0 : random() % longest;
    const std::string content = randomBytes(random, size, 'a', random() % 3 == 0 ? 256 : 4);
    packed.content += content;
    packed.bytes += memberOf(content, (member == 0 ? seed : random()) % 32, longest, random);
  }
  return packed;
}

// The content if `bytes` come in pieces of that size; nothing if they are damaged or cut short.
std::optional<std::string> decodedInPieces(std::string bytes, size_t piece) {
  const auto decoder = decompressorFor(bytes);
  std::string content;
  std::string buffer(piece + 50, '\0');
  for (std::span<char> rest = bytes; !rest.empty(); rest = rest.subspan(std::min(piece, rest.size()))) {
    std::span<char> input = rest.first(std::min(piece, rest.size()));
    for (std::span<char> room; room.empty() || !input.empty();) {
      room = buffer;
      if (!decoder->decode(input, room)) return std::nullopt;
      content.append(buffer, 0, buffer.size() - room.size());
    }
  }
  return decoder->complete() ? std::optional(content) : std::nullopt;
}

}  // namespace

class DecompressorsTest : public QObject {
  Q_OBJECT

 private slots:
  void gzipReadsTheSameWhereverItIsCut() {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      const Packed packed = randomMembers(seed, 300);
      for (const size_t piece : {1, 2, 3, 5, 7, 8, 9, 11, 64, 257, 4096}) {
        QVERIFY2(decodedInPieces(packed.bytes, piece) == packed.content,
                 fmt::format("seed {}, pieces of {}", seed, piece).c_str());
      }
    }
  }

  void gzipHeadersMayBeLongerThanARead() {
    for (uint32_t seed = 0; seed < kSeeds / 2; ++seed) {
      const Packed packed = randomMembers(seed, 100'000);
      QVERIFY2(unpacked(writeFile("members", packed.bytes)) == packed.content, fmt::format("seed {}", seed).c_str());
    }
  }

  void aChangedHeaderOrTrailerIsDamageWhereverItIsCut() {
    const std::string sound = randomMembers(kChecksum | kName, 300).bytes;
    constexpr size_t kTimeAt = 4;
    for (const size_t at : {kTimeAt, sound.size() - 8, sound.size() - 1}) {
      std::string changed = sound;
      changed[at] ^= 1;
      for (const size_t piece : {1, 7, 4096}) QVERIFY(!decodedInPieces(changed, piece));
    }
  }

  void zstdMayStartWithAnySkippableFrame() {
    constexpr size_t kFirstMagic = 0x184D2A50;
    for (size_t index = 0; index < 16; ++index) {
      const size_t size = index * 9000;
      const std::string frame = littleEndian(kFirstMagic + index, 4) + littleEndian(size, 4) + std::string(size, 'x');
      QCOMPARE(unpacked(writeFile("frames", fmt::format("{0}{1}{0}{2}", frame, zstdOf("one "), zstdOf("two")))),
               "one two");
    }
    QVERIFY(!decompressorFor(littleEndian(kFirstMagic - 1, 4)));
    QVERIFY(!decompressorFor(littleEndian(kFirstMagic + 16, 4)));
  }
};

QTEST_APPLESS_MAIN(DecompressorsTest)
#include "decompressors_test.moc"
