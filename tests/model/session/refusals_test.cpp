#include <fmt/format.h>

#include <QTest>

#include "model/base/limits.h"
#include "model/text/strings.h"
#include "tests/support/packing.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;
using namespace std::string_literals;

namespace {

std::string repeated(std::string_view part, size_t times) {
  std::string text;
  text.reserve(part.size() * times);
  for (size_t time = 0; time < times; ++time) text += part;
  return text;
}

// `head`, and then a mebibyte of `filler` again and again.
std::string bomb(std::string_view head, char filler, size_t mebibytes) {
  return zstdOf(head) + repeated(zstdOf(std::string(size_t{1} << 20, filler)), mebibytes);
}

void requireRefusal(const std::string& content, std::string_view cause) {
  const std::string path = writeFile("bad", content);
  const LoadResult result = loadAll(path);
  QVERIFY2(result.profiles.empty(), cause.data());
  QVERIFY2(result.failures.size() == 1, cause.data());
  QCOMPARE(result.failures[0].file, path);
  QVERIFY2(contains(result.failures[0].cause, cause), result.failures[0].cause.c_str());
  QVERIFY(!result.failures[0].advice.empty());
  QVERIFY(readFile(path) == content);
}

}  // namespace

class RefusalsTest : public QObject {
  Q_OBJECT

 private slots:
  void failuresSayWhereWhyAndWhatToTry() {
    requireRefusal("hello", "at byte 0");
    requireRefusal("{\"name\": \"config\"}", "without \"traceEvents\"");
    requireRefusal("{\"traceEvents\": [{\"ph\":", "cut short at byte 23");
    requireRefusal("\x1F\x8B\x08", "gzip data is cut short");
    requireRefusal("PK\x03\x04 and no more", "an archive that cannot be unpacked");
    requireRefusal(zipOf({{"a", "one"}, {"b", "two"}}), "no profile was found in this archive");
  }

  void otherFilesAreNamedForWhatTheyAre() {
    const NamedFiles files = {
        {"is empty", ""},
        {"is empty", "\r\n\n"},
        {"blanks or zeros", std::string(4096, '\0')},
        {"Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"},
        {"HTML page", "\n<!DOCTYPE html>\n<title>404</title>"},
        {"server's error", "<?xml version=\"1.0\"?><Error><Code>AccessDenied</Code></Error>"},
        {"Nsight Systems", "NVIDIA Tegra Profiler Report 2025@1v0."},
        {"Nsight Compute", "NVR\0\x10\0\0\0"s},
        {"SQLite", "SQLite format 3\0"s},
        {"TensorBoard event file", "\x18\0\0\0\0\0\0\0\xA3\x7FK\x22\x09\0\0\0\0\0\0\0\x41\x1A\x0D"s + "brain.Event:2"},
        // A packet with a timestamp, a track event named like a plane, and a sequence id.
        {"Perfetto trace without", "\x0A\x0F\x40\x05\x5A\x09\xBA\x01\x06/host:\x50\x01"},
        {"spreadsheet", "=== Run Order ===;;\nnode type; first; avg_ms\nADD; 0,5; 0,5\n"},
        {"pickle", "\x80\x04\x95\x10"},
        {"xz", "\3757zXZ\0"s}};
    for (const auto& [cause, content] : files) {
      requireRefusal(content, cause);
      requireRefusal(zstdOf(content), cause);
      requireRefusal(zipOf({{"trace.json", content}}), cause);
    }
  }

  void anXSpaceThatWasTakenForTextIsNamed() {
    const QByteArray space = QByteArray::fromStdString(unpacked(samplePath("jax-transformer.xplane.pb.gz")));
    const QString latin = QString::fromLatin1(space);
    const std::string utf16 = "\xFF\xFE" + std::string(reinterpret_cast<const char*>(latin.utf16()), latin.size() * 2);
    for (const std::string& mangled : {validUtf8(space.toStdString()), latin.toStdString(), utf16,
                                       QByteArray(space).replace("\n", "\r\n").toStdString()})
      requireRefusal(mangled, "XSpace that was treated as text");
  }

  void whatUnpacksWithoutEndIsRefused() {
    const std::string event = "[" + slice("a", 0, 1) + ",";
    requireRefusal(bomb("", '\n', 10'000), "500 times its size");
    requireRefusal(bomb(event, ' ', 10'000), "500 times its size");
    requireRefusal(zstdOf(bomb("", 'x', 10'000)), "500 times its size");
    std::string nested = smallGpuTrace();
    for (size_t layer = 0; layer <= limits::kPackingLayers; ++layer) nested = tarOf({{"inner", nested}});
    requireRefusal(nested, "more than 4 archives inside one another");
  }

  void whatIsPastALimitIsRefused() {
    requireRefusal(bomb("{\"traceEvents\": [{\"ph\": \"X\", \"name\": \"", 'x', 200), "bytes in one event");
    requireRefusal(bomb("{\"comment\": \"", 'x', 200), "bytes before its first event");
    requireRefusal(traceOf({slice(std::string(limits::kNameBytes + 1, 'x'), 0, 1)}), "bytes in one name");
    requireRefusal("[" + repeated(slice("a", 0, 1) + ",", limits::kNesting + 1), "100,000 levels of nesting");
    const std::string block = "thread_count:4096\nExecute: 1\nBlockReserved: 1, 0, 0, 0, 0, 0, 0, 8, 8\n";
    requireRefusal(repeated(block, 250), "1,000,000 threads");
  }

  void tooManyTracksOrDevicesAreRefused() {
    std::vector<std::string> kernels;
    for (size_t device = 0; device <= limits::kDevices; ++device)
      kernels.push_back(QString::fromStdString(kernel("k", 0, 1))
                            .replace("pid\": 0", QString("pid\": %1").arg(device))
                            .toStdString());
    requireRefusal(traceOf(kernels), "10,000 devices");
    std::string counter = "[{\"ph\": \"C\", \"name\": \"c\", \"pid\": 1, \"ts\": 1, \"args\": {";
    for (size_t key = 0; key < limits::kTracks; ++key) counter += fmt::format("\"{}\": 1, ", key);
    requireRefusal(counter + "\"last\": 1}}]", "1,000,000 tracks and series");
  }

  void deepJsonAndManyInstantsAreNoTrouble() {
    const std::string deep = "\"args\": {\"a\": " + repeated("[", 1'000'000) + repeated("]", 1'000'000) + "}";
    QCOMPARE(loadEvents({slice("a", 0, 1, "cpu_op", 1, deep)})->slices.size(), 1U);
    const auto instants = loadBytes("[" + repeated(slice("a", 5, 0) + ",", limits::kNesting + 2));
    QCOMPARE(instants->tracks.at(0).rows.size(), 1U);
  }
};

QTEST_APPLESS_MAIN(RefusalsTest)
#include "refusals_test.moc"
