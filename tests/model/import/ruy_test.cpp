#include <fmt/format.h>

#include <QTest>

#include "model/analysis/tiles/blocks.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string tiny() { return readFile(dataPath("f32_tiny_32x64x32_t2.trace")); }

}  // namespace

class RuyTest : public QObject {
  Q_OBJECT

 private slots:
  void aKernelFindsItsBlock() {
    const auto profile = loadBytes(tiny());
    QCOMPARE(tileOf(*profile, sliceNamed(*profile, "Kernel")), blockMapOf(*profile).blocks.at(0));
  }

  void aThreadWithoutBlocksCountsInTheImbalance() {
    QVERIFY(threadBalance(*loadOne(casePath("ruy/waiting.trace"))).imbalance > 2.99);
  }

  void theCurveIsNamed() {
    QCOMPARE(blockMapOf(*loadOne(samplePath("ruy-768.trace"))).curve, "Hilbert");
    QCOMPARE(blockMapOf(*loadOne(casePath("ruy/blocks-in-chrome.json"))).curve, "linear");
    QCOMPARE(blockMapOf(*loadBytes(tiny())).curve, "");
  }

  void aLogGivesAProfileForEachTrace() {
    const LoadResult result = load(writeFile(
        "log", "WARNING: thread_count: 9\r\n" + tiny() + "rows: 7\nEnd: 3\n" + readFile(samplePath("ruy-768.trace"))));
    QCOMPARE(result.profiles.size(), 2U);
    QCOMPARE(result.profiles[0]->label + " " + result.profiles[1]->label, "32×32 768×768");
    QCOMPARE(result.profiles[0]->duration, 15'178);
  }

  void aSamplingProfileCountsSamplesAndNumbersThreadsInHex() {
    const auto profile = loadOne(casePath("ruy/sampled-threads.txt"));
    QCOMPARE(profile->clock.format(rowNamed(*profile, "Kernel a").selfNs), "110 samples");
    QVERIFY(contains(profile->facts.at(0).value, "thread 10: 10"));
  }

  void onlyLabelsBecomeOps() {
    QCOMPARE(loadOne(casePath("ruy/sampled-threads.txt"))->ops.size(), 4U);
    QCOMPARE(loadOne(casePath("ruy/sampled-with-prefix.txt"))->ops.size(), 3U);
  }

  void aLogMayHoldSeveralFormats() {
    const std::string log =
        "{\"loss\": 1}\n" + std::string(100'000, '\n') + tiny() + readFile(samplePath("ruy-profile.txt"));
    const std::string path = writeFile("mixed/log", log);
    for (const std::string& opened : {path, std::string(beforeLast(path, "/"))}) {
      const LoadResult result = load(opened);
      QCOMPARE(result.profiles.size(), 2U);
      QCOMPARE(std::pair(result.profiles[1]->format, result.profiles[1]->indexInFile),
               std::pair(std::string("ruy-profile"), size_t{1}));
    }
  }

  void aTraceIsFoundFarDownALog() {
    QCOMPARE(loadBytes(std::string(300'000, '\n') + tiny())->tiles.size(), loadBytes(tiny())->tiles.size());
  }
};

QTEST_APPLESS_MAIN(RuyTest)
#include "ruy_test.moc"
