#include <fmt/format.h>

#include <QTest>

#include "model/analysis/tiles/blocks.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string tiny() { return readFile(dataPath("f32_tiny_32x64x32_t2.trace")); }

std::tuple<int64_t, double, double, double> figuresOf(const ThreadTimes& thread) {
  return {thread.blocks, thread.packNs, thread.waitNs, thread.kernelNs};
}

}  // namespace

class RuyTest : public QObject {
  Q_OBJECT

 private slots:
  // This trace also has a pack that runs ahead, and each thread's reservation past the end.
  void aBlockStartsAtTheNextReservation() {
    const auto profile = loadBytes(tiny());
    const BlockMap map = blockMapOf(*profile);
    QCOMPARE(map.blocks.size(), 4U);
    QCOMPARE(profile->slices.range(map.blocks[2]->slice), (TimeRange{13'455, 14'727}));
    QCOMPARE(std::tuple(map.blocks[2]->rows.end, map.blocks[2]->columns.begin), std::tuple(16, 16));
    QCOMPARE(figuresOf(threadBalance(*profile).threads[0]), std::tuple(2, 1683, 0, 4098));
    QCOMPARE(tileOf(*profile, sliceNamed(*profile, "Kernel")), map.blocks[0]);
    QVERIFY(map.curve.empty() && profile->warnings.empty());
  }

  // Also: equal times in either order, a side that was packed beforehand, and times past 32 bits.
  void waitingIsInferredAndAThreadWithoutBlocksCounts() {
    const auto profile = loadBytes(
        "thread_count:3\nrows:8\ncols:16\nExecute: 0\n"
        "BlockReserved: 10, 0, 0, 0, 0, 0, 0, 8, 8\nBlockReserved: 10, 1, 1, 0, 1, 0, 8, 8, 16\n"
        "BlockReserved: 20, 0, 3, 0, 0, 0, 0, 8, 8\nBlockReserved: 20, 1, 4, 0, 0, 0, 0, 8, 8\n"
        "BlockPackedLhs: 50, 0, 0, 0, 8\nThreadEnd: 90, 0\nBlockFinished: 90, 0, 0, 0, 0\n"
        "BlockFinished: 5000000050, 1, 1, 0, 1\nEnd: 5000000060");
    const ThreadBalance balance = threadBalance(*profile);
    QCOMPARE(figuresOf(balance.threads.at(0)), std::tuple(1, 30, 0, 40));
    QCOMPARE(figuresOf(balance.threads.at(1)), std::tuple(1, 0, 30, 5e9));
    QCOMPARE(balance.threads.at(2).idleNs, 5'000'000'060);
    QVERIFY(balance.imbalance > 2.99 && profile->warnings.empty());
  }

  void olderDialectsCountSeconds() {
    const auto old = loadOne(dataPath("dialect_old_t4.trace"));
    QCOMPARE(blockMapOf(*old).blocks.size(), 16U);
    QCOMPARE(rowNamed(*old, "Set-up").totalNs, 1192);
    QCOMPARE(rowNamed(*old, "Pack RHS").count, 5);
    QCOMPARE(rowNamed(*loadOne(dataPath("dialect_seconds_t2.trace")), "Set-up").totalNs, 592);
  }

  void theCurveIsNamed() { QCOMPARE(blockMapOf(*loadOne(samplePath("ruy-768.trace"))).curve, "Hilbert"); }

  void aLogGivesAProfileForEachTrace() {
    const LoadResult result = load(writeFile(
        "log", "WARNING: thread_count: 9\r\n" + tiny() + "rows: 7\nEnd: 3\n" + readFile(samplePath("ruy-768.trace"))));
    QCOMPARE(result.profiles.size(), 2U);
    QCOMPARE(result.profiles[0]->label + " " + result.profiles[1]->label, "32×32 768×768");
    QCOMPARE(result.profiles[0]->duration, 15'178);
  }

  void aCutTraceKeepsItsFinishedBlocks() {
    const auto profile = loadBytes(tiny().substr(0, tiny().rfind("BlockFinished") + 18));
    QCOMPARE(blockMapOf(*profile).blocks.size(), 3U);
    QVERIFY(warnsOf(*profile, "cut short"));
  }

  void theLoggingTracerIsRefusedWithAdvice() {
    const LoadFailure failure = load(writeFile("logging", "Ruy trace for thread 0:\nruy.h:41 Mul\n")).failures.at(0);
    QVERIFY(contains(failure.cause, "no times") && contains(failure.advice, "36ff18c9"));
  }

  void anyChromeSliceCanBeABlock() {
    std::vector<std::string> events = {kernel("cuda", 0, 1, 7, R"("args": {"block": [128, 1, 1]})"),
                                       slice("memcpy", 0, 2, "")};
    for (int index = 0; index < 16; ++index) {
      events.push_back(slice("tile", index * 10, 10, "", 1 + (index % 2),
                             fmt::format("\"args\": {{\"block\": [{}, {}, {}, {}]}}", index % 4, (index % 4) + 1,
                                         index / 4, (index / 4) + 1)));
    }
    const auto profile = loadEvents(events);
    QCOMPARE(blockMapOf(*profile).curve, "linear");
    QCOMPARE(threadBalance(*profile).threads.size(), 2U);
    QCOMPARE(figuresOf(threadBalance(*profile).threads[0]), std::tuple(8, 2000, 0, 78'000));
  }

  void theSamplingProfilerWeighsThreadsByTheirSamples() {
    const auto profile = loadBytes(
        "Profile (2 threads):\n\nThread 0 (200 samples)\n\n* 100.00% model\n  * 75.00% matmul shape: 8x8x8\n"
        "    * 50.00% Kernel a\n    * 25.00% [other]\n  * 25.00% [other]\n\nThread a (10 samples)\n\n* 100.00% Kernel "
        "a\n");
    QCOMPARE(profile->clock.format(rowNamed(*profile, "Kernel a").selfNs), "110 samples");
    QCOMPARE(profile->clock.format(rowNamed(*profile, "model").selfNs), "50 samples");
    QCOMPARE(profile->clock.format(rowNamed(*profile, "matmul shape: 8x8x8", {}, GroupBy::Scope).selfNs),
             "150 samples");
    QVERIFY(contains(profile->facts[0].value, "thread 10: 10") && profile->ops.size() == 4 && !profile->hasTimeline());
    QVERIFY(profile->warnings.empty() && loadOne(samplePath("ruy-profile.txt"))->warnings.empty());
    QVERIFY(warnsOf(*loadBytes(readFile(samplePath("ruy-profile.txt")).substr(0, 400)), "cut short"));
  }

  void aSamplingProfileNestsUnderAnyPrefixAndMustAddUp() {
    const std::string head = "Profile (1 threads):\nThread 0 (10 samples)\n9ms * 100.00% model\n10ms   * 60.00% A\n";
    const auto profile = loadBytes(head + "100ms   * 40.00% B\n * 95.5% accuracy\n");
    QVERIFY(rowNamed(*profile, "A").selfNs == 6e6 && profile->ops.size() == 3 && profile->warnings.empty());
    QVERIFY(warnsOf(*loadBytes(head), "do not add up"));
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
