#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QTest>
#include <random>

#include "model/analysis/ops/slice_details.h"
#include "model/import/chrome/chrome_importer.h"
#include "model/import/chrome/json_tokens.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

// Every slice and warning of a trace that is read in chunks of this size.
std::string dumpInChunks(const std::string& path, size_t chunkBytes) {
  Progress progress;
  ImportTarget target(true);
  if (!chrome::readInChunks(*Input::open(path, progress).value(), target, chunkBytes).ok()) return "failed";
  const Profile profile = std::move(target.builder()).finish(progress).value();
  std::string dump = fmt::format("{} {}\n", fmt::join(profile.warnings, " "), profile.clock.epochNs.value_or(0));
  for (SliceId id = 0; id < profile.slices.size(); ++id) {
    dump += fmt::format("{} {} {} {}\n", profile.opOf(id).name, profile.slices.start[id], profile.slices.self[id],
                        profile.slices.locator[id]);
  }
  return dump;
}

}  // namespace

class ChromeTest : public QObject {
  Q_OBJECT

 private slots:
  void timesAreExact() {
    using chrome::parseMicroseconds;
    QCOMPARE(parseMicroseconds("1712195495519689.047"), 1712195495519689047);
    for (size_t place = 0; place < 13; ++place) {
      for (const char stray : {'/', ':', 'a', '\xB5'})
        QCOMPARE(parseMicroseconds(std::string("9081726354000.5").replace(place, 1, 1, stray)), std::nullopt);
    }
    QCOMPARE(parseMicroseconds("9081726354000.5"), 9081726354000500);
    QCOMPARE(parseMicroseconds("1.76e15"), 1760000000000000000);
    QCOMPARE(parseMicroseconds("\"-2.0005\""), -2001);
    QCOMPARE(parseMicroseconds("25E-3"), 25);
    for (const char* bad : {"null", "", "1e99", "9223372036854775.807", "1.2.3"})
      QVERIFY2(!parseMicroseconds(bad), bad);
  }

  void slicesThatCrossDoNotNest() {
    const auto profile = loadOne(casePath("chrome/crossing-slices.json"));
    QCOMPARE(profile->slices.parent[sliceNamed(*profile, "late")], kNoSlice);
    QVERIFY(profile->rowOf(sliceNamed(*profile, "b")) != profile->rowOf(sliceNamed(*profile, "c")));
  }

  void aSliceHasTheArgumentsOfItsBeginAndItsEnd() {
    const auto profile = loadOne(casePath("chrome/begins-and-ends.json"));
    QCOMPARE(detailsOf(*profile, sliceNamed(*profile, "inner")).arguments,
             (std::vector<Property>{{"x", "1"}, {"y", "2"}}));
  }

  void aFlowLeadsFromSliceToSlice() {
    const auto profile = loadOne(casePath("chrome/async-counters-flows.json"));
    const SliceId relay = sliceNamed(*profile, "relay");
    QCOMPARE(flowsOf(*profile, relay),
             (std::vector<Edge>{{sliceNamed(*profile, "send"), relay}, {relay, sliceNamed(*profile, "receive")}}));
  }

  void faultsAreRepairedWithAWarning_data() {
    QTest::addColumn<QByteArray>("written");
    QTest::addColumn<QByteArray>("name");
    const auto add = [](const char* warning, const std::string& written, const char* name) {
      QTest::newRow(warning) << QByteArray::fromStdString(written) << QByteArray(name);
    };
    add("quotes", slice("{\"mode\": \"fast\", \"n\": \"8\"}(3): go", 5, 1),
        "{\"mode\": \"fast\", \"n\": \"8\"}(3): go");
    add("backslashes", slice(R"(zoo\nn\modules\)", 5, 1), R"(zoo\nn\modules\)");
    add("Repaired quotes", slice("a \"b\"\nc", 5, 1), "a \"b\"\nc");
    add("control characters", slice("a\tb", 5, 1), "a\tb");
    add("not UTF-8", slice("caf\xE9", 5, 1), "caf\uFFFD");
    add("inf or nan", slice("x", 5, 1, "", 1, R"("args": {"a": inf, "b": -nan, "c": N/A})"), "x");
    add("without a value", slice("x", 5, 1, "", 1, R"("args": {"a": , "b": })"), "x");
    add("negative in length", slice("x", 5, 1) + ',' + slice("x", 7, -1), "x");
    add("could not be read", "{\"ph\": \"X\" \"torn ," + slice("x", 5, 1), "x");
  }

  void faultsAreRepairedWithAWarning() {
    QFETCH(const QByteArray, written);
    QFETCH(const QByteArray, name);
    // Far enough from the end to be in a chunk that is first tried as written.
    std::vector<std::string> events(5000, slice("filler", 9, 1));
    events[1] = written.toStdString();
    const auto profile = loadEvents(events);
    QCOMPARE(rowNamed(*profile, name.toStdString()).count, 1);
    QCOMPARE(rowNamed(*profile, "filler").count, 4999);
    QVERIFY(warnsOf(*profile, QTest::currentDataTag()));
  }

  void aCutFileKeepsEveryWholeEvent() {
    const std::string whole = traceOf(
        {slice("a", 0, 1), slice("b", 1, 1, "", 1, R"("args": {"x": [{"name": 1}, {"name": 2}]})"), slice("c", 2, 1)});
    for (size_t size = whole.find("},") + 1; size < whole.size(); ++size) {
      const auto profile = loadBytes(whole.substr(0, size));
      QCOMPARE(profile->slices.size(), 1U + (size > whole.find("]}}") + 2) + (size > whole.rfind("}\n]")));
      QVERIFY(warnsOf(*profile, "cut short"));
    }
  }

  void chunkSizeDoesNotMatter() {
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    const std::array<std::string, 4> arguments = {"", R"("args": {"list": [{"name": "a"}, {"ph": "X"}, {"ts": 1}]})",
                                                  "\"args\": {\"text\": \"}, {\\\"ph\\\": \\\"X\\\"}], \\\\\"}",
                                                  R"("args": {"rate": inf})"};
    std::vector<std::string> events(300);
    for (std::string& one : events) {
      one = slice(fmt::format("op{}", random() % 9), static_cast<double>(random() % 500),
                  static_cast<double>(random() % 40), "c", 1, arguments[random() % 4]);
    }
    const std::string path = writeFile(
        "chunks",
        fmt::format(R"({{"traceEvents":[{}],"samples":[{{"name":1}},{{"name":2}}],"baseTimeNanoseconds":9000000}})",
                    fmt::join(events, ",")));
    const std::string expected = dumpInChunks(path, 1 << 20);
    QCOMPARE(std::ranges::count(expected, '\n'), 301);
    for (const size_t bytes : {1, 7, 50, 128, 333, 1000, 4096}) QCOMPARE(dumpInChunks(path, bytes), expected);
  }

  void objectsOnLinesAreOneTraceInChunksOfAnySize() {
    std::string lines;
    for (int stream = 0; stream < 5; ++stream) {
      const std::vector<std::string> events(stream * 3, kernel("k", stream, 1, stream));
      lines += fmt::format(R"({{"displayTimeUnit":"us","traceEvents":[{}]}})", fmt::join(events, ",")) + '\n';
    }
    const std::string path = writeFile("lines", lines);
    const std::string expected = dumpInChunks(path, 1 << 20);
    QCOMPARE(expected.substr(0, 3), " 0\n");
    QCOMPARE(std::ranges::count(expected, '\n'), 31);
    for (const size_t bytes : {1, 7, 50, 128, 333, 1000}) QCOMPARE(dumpInChunks(path, bytes), expected);
  }

  void eachRuntimeHasItsWaits() {
    const auto waits = [](const char* name, const char* category) {
      return loadEvents({slice(name, 0, 1, category)})->opOf(0).traits.contains(Trait::Sync);
    };
    for (const char* name : {"zeEventHostSynchronize", "zeCommandQueueSynchronize", "urEventWait", "urQueueFinish"})
      QVERIFY2(waits(name, "xpu_driver"), name);
    // These only queue a wait on the device.
    for (const char* name : {"zeCommandListAppendWaitOnEvents", "urEnqueueEventsWait", "urEnqueueUSMMemcpy"})
      QVERIFY2(!waits(name, "xpu_runtime"), name);
    QVERIFY(waits("synchronizeStream", "mtia_runtime"));
    QVERIFY(!waits("enqueueCommand waitOnEvent", "mtia_runtime"));
    QVERIFY(waits("AscendCL@aclrtSynchronizeStreamWithTimeout", ""));
    QVERIFY(!waits("AscendCL@aclrtMemcpyAsync", ""));
    QVERIFY(waits("hipMemcpyWithStream", ""));
  }

  void pyTorchKernelsFindTheirOperator() {
    const auto profile = loadBytes(smallGpuTrace());
    const SliceDetails details = detailsOf(*profile, sliceNamed(*profile, "volta_sgemm_64x64"));
    QCOMPARE(profile->opOf(details.launcher).name, "aten::mm");
    QCOMPARE(details.shape, "float[4,8], float[8,2]");
  }
};

QTEST_APPLESS_MAIN(ChromeTest)
#include "chrome_test.moc"
