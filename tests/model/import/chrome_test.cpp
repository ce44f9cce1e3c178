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

std::string eventOf(std::string_view fields, int tid = 1) {
  return fmt::format(R"({{"pid": 41, "tid": {}, {}}})", tid, fields);
}

}  // namespace

class ChromeTest : public QObject {
  Q_OBJECT

 private slots:
  void timesAreExact() {
    using chrome::parseMicroseconds;
    QCOMPARE(parseMicroseconds("1712195495519689.047"), 1712195495519689047);
    QCOMPARE(parseMicroseconds("1.76e15"), 1760000000000000000);
    QCOMPARE(parseMicroseconds("\"-2.0005\""), -2001);
    QCOMPARE(parseMicroseconds("25E-3"), 25);
    for (const char* bad : {"null", "", "1e99", "9223372036854775.807", "1.2.3"})
      QVERIFY2(!parseMicroseconds(bad), bad);
  }

  void selfTimeIsLessTheUnionOfChildren() {
    const auto profile = loadEvents({slice("b", 10, 30), slice("c", 30, 30), slice("a", 0, 100), slice("late", 90, 20),
                                     kernel("k", 0, 50), kernel("inside", 10, 5)});
    QCOMPARE(rowNamed(*profile, "a").selfNs, 50'000);
    QCOMPARE(rowNamed(*profile, "late").totalNs, 20'000);
    QCOMPARE(profile->slices.parent[sliceNamed(*profile, "late")], kNoSlice);
    QVERIFY(profile->rowOf(sliceNamed(*profile, "b")) != profile->rowOf(sliceNamed(*profile, "c")));
    QCOMPARE(rowNamed(*profile, "k").selfNs, 50'000);
    QVERIFY(profile->warnings.empty());
  }

  void beginsAndEndsPairUp() {
    const auto profile =
        loadEvents({eventOf(R"("ph": "E", "ts": 0)"), eventOf(R"("ph": "E", "ts": 9, "args": {"y": 2})"),
                    eventOf(R"("ph": "B", "name": "outer", "ts": 1, "dur": 0)"),
                    eventOf(R"("ph": "B", "name": "inner", "ts": 2, "args": {"x": "1"})"),
                    eventOf(R"("ph": "E", "name": "outer", "ts": 5)"),
                    eventOf(R"("ph": "B", "name": "open", "ts": 10)"), eventOf(R"("ph": "P", "ts": 3)")});
    QCOMPARE(rowNamed(*profile, "outer").totalNs, 4000);
    QCOMPARE(rowNamed(*profile, "inner").totalNs, 7000);
    QCOMPARE(rowNamed(*profile, "open").count, 0);
    QCOMPARE(detailsOf(*profile, sliceNamed(*profile, "inner")).arguments,
             (std::vector<Property>{{"x", "1"}, {"y", "2"}}));
    QVERIFY(warnsOf(*profile, "never end") && warnsOf(*profile, "before the recording") &&
            warnsOf(*profile, "not shown"));
  }

  void asyncSpansCountersAndFlows() {
    const auto profile =
        loadEvents({slice("send", 0, 10), slice("relay", 20, 10, "", 2), slice("receive", 50, 10, "", 3),
                    eventOf(R"("ph": "s", "id": "0x1", "name": "f", "ts": 5)"),
                    eventOf(R"("ph": "t", "id": "0x1", "name": "f", "ts": 25)", 2),
                    eventOf(R"("ph": "f", "id": "0x1", "name": "f", "ts": 40)", 3),
                    eventOf(R"("ph": "b", "cat": "net", "name": "get", "id2": {"local": 7}, "ts": 1)"),
                    eventOf(R"("ph": "e", "cat": "net", "name": "get", "id2": {"local": 7}, "ts": 31)", 2),
                    eventOf(R"("args": {"used": "12", "free": 4}, "ph": "C", "name": "heap", "ts": 2)")});
    const SliceId relay = sliceNamed(*profile, "relay");
    QCOMPARE(flowsOf(*profile, relay),
             (std::vector<Flow>{{sliceNamed(*profile, "send"), relay}, {relay, sliceNamed(*profile, "receive")}}));
    QCOMPARE(rowNamed(*profile, "get").totalNs, 30'000);
    QVERIFY(!profile->mainSections.contains(rowNamed(*profile, "get").section));
    QCOMPARE(profile->series.size(), 2U);
    QCOMPARE(profile->series[1].name, "heap used");
    QCOMPARE(profile->series[1].samples[0].value, 12);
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

  void legalOdditiesGetNoWarning() {
    const auto profile = loadBytes("\xEF\xBB\xBF[" + slice(R"(\ud83d\ude00 \"q\")", -5, 1) + ",{},\r\n");
    QCOMPARE(rowNamed(*profile, "😀 \"q\"").count, 1);
    QVERIFY(profile->warnings.empty());
  }

  void aTraceNameMayEndInABackslash() {
    const auto profile = loadBytes("{\"traceEvents\": [" + slice("a", 0, 1) + "], \"traceName\": \"C:\\logs\\\"\n}");
    QCOMPARE(profile->warnings.size(), 1U);
    QVERIFY(warnsOf(*profile, "backslashes"));
  }

  void jaxJsonHasStepsAndDeviceWork() {
    const auto profile = loadEvents(
        {eventOf(R"("ph": "M", "name": "process_name", "args": {"name": "/device:TPU:0"})"),
         eventOf(R"("ph": "M", "name": "thread_name", "args": {"name": "XLA Ops"})"), slice("dot.1", 0, 5, ""),
         R"({"ph": "X", "pid": 7, "name": "train", "cat": null, "ts": 0, "dur": 9, "args": {"step_num": "1"}})",
         R"({"ph": "X", "pid": 7, "name": "aten::mm", "cat": "cpu_op", "ts": 1, "dur": 2, "args": {"step_num": 1}})"});
    QCOMPARE(profile->steps.size(), 1U);
    QCOMPARE(rowNamed(*profile, "dot.1").section, Section::DeviceOps);
  }

  void zerosAreDroppedOnlyFarFromTheRest() {
    QCOMPARE(loadEvents({kernel("k", 0, 0), kernel("k", 5e12, 10)})->duration, 10'000);
    QCOMPARE(rowNamed(*loadEvents({kernel("k", 0, 0), kernel("k", 50, 10)}), "k").count, 2);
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

  void pyTorchKernelsFindTheirOperator() {
    const auto profile = loadBytes(smallGpuTrace());
    QCOMPARE(profile->steps.size(), 2U);
    QCOMPARE(profile->groups[0].name, "GPU 0");
    const SliceDetails details = detailsOf(*profile, sliceNamed(*profile, "volta_sgemm_64x64"));
    QCOMPARE(profile->opOf(details.launcher).name, "aten::mm");
    QCOMPARE(details.shape, "float[4,8], float[8,2]");
    QCOMPARE(profile->opOf(sliceNamed(*profile, "mystery")).opClass, OpClass::Elementwise);
  }

  void realCapturesKeepTheirConventions() {
    const auto torch = loadOne(dataPath("torch-train.json.gz"));
    QCOMPARE(torch->steps[0].range.length(), 39'439'652);
    QCOMPARE(torch->duration, 101'212'178);
    QCOMPARE(torch->series[0].name, "CPU memory allocated");
    QCOMPARE(torch->series[0].samples[0].value, 512);
    const auto onnx = loadOne(samplePath("onnxruntime-cnn.json.gz"));
    QCOMPARE(onnx->steps.size(), 5U);
    QCOMPARE(onnx->steps[4].name, "model_run 5");
    QCOMPARE(onnx->opOf(sliceNamed(*onnx, "block0/relu_nchwc_kernel_time")).opClass, OpClass::Conv);
    QCOMPARE(shapeOf(*onnx, sliceNamed(*onnx, "block0/relu_nchwc_kernel_time")), "float[1,3,64,64], float[32,3,3,3]");
  }
};

QTEST_APPLESS_MAIN(ChromeTest)
#include "chrome_test.moc"
