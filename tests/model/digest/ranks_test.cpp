#include "tests/support/ranks.h"

#include <fmt/format.h>

#include <QTest>
#include <filesystem>

#include "model/digest/ranks/heat.h"
#include "model/digest/writer.h"
#include "model/session/load_run.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

class RanksTest : public QObject {
  Q_OBJECT

  Run runIn(const std::string& folder) { return loadRun({folder}, {}, progress_).run; }

  // Four ranks with three steps of 1 ms.
  Run runOfSteps(const std::string& name, const std::function<std::vector<std::string>(int rank, double start)>& work) {
    std::string path;
    for (int rank = 0; rank < 4; ++rank) {
      std::vector<std::string> events;
      for (int step = 0; step < 3; ++step) {
        events.push_back(slice(fmt::format("ProfilerStep#{}", step), step * 1000, 1000));
        std::ranges::move(work(rank, step * 1000), std::back_inserter(events));
      }
      path = writeFile(fmt::format("{}/rank-{}", name, rank), traceOf(events));
    }
    return runIn(std::string(beforeLast(path, "/")));
  }

  Progress progress_;

 private slots:
  void theSourceOfADelayIsNamedAndNotThoseThatPassItOn() {
    for (int late = 0; late < 4; ++late) {
      const Run run = runIn(writeRanks("late", late, 500));
      QCOMPARE(run.ranks[run.straggler.value().index].number, late);
      QCOMPARE(run.straggler->doing->name, "straggle");
      QCOMPARE(run.results[static_cast<size_t>(late)].lateNs, 500'000);
    }
  }

  void aSmallDelayMakesNoStraggler() {
    QVERIFY(!runIn(writeRanks("even", 1, 0)).straggler);
    QVERIFY(!runIn(writeRanks("even", 1, 90)).straggler);
    QVERIFY(runIn(writeRanks("even", 1, 130)).straggler);
  }

  void digestsGiveTheSameAnswer() {
    const Run traces = runIn(writeRanks("traces", 2, 500));
    std::string path;
    for (const Rank& rank : traces.ranks)
      path = writeFile(fmt::format("digests/{}", rank.number), digest::serialise(digestOf(*loadOne(rank.file))));
    const Run digests = runIn(std::string(beforeLast(path, "/")));
    QCOMPARE(stragglerFinding(digests)->text, stragglerFinding(traces)->text);
    QCOMPARE(alignmentText(digests), alignmentText(traces));
  }

  void collectivesEndTogetherOnTheJoinedTimeline() {
    const Run run = runIn(writeRanks("skewed", 3, 500));
    QVERIFY(contains(alignmentText(run), "16 matching collectives"));
    const auto joined = loadRanks(run, firstOpenRanks(run), "job", progress_).profiles.at(0);
    QCOMPARE(joined->duration, 6'000'000);
    QCOMPARE(joined->devices.size(), 4);
    QCOMPARE(rowNamed(*joined, "gemm").count, 32);
  }

  void aRankThatWaitedForAMissingOneIsNotBlamed() {
    const std::string folder = writeRanks("missing", 3, 500);
    std::filesystem::remove(folder + "/worker-6.json");
    const Run run = runIn(folder);
    QVERIFY(!run.straggler && contains(run.warnings.at(0), "Only 3 of the job's 4 ranks"));
  }

  void aDelayThatComesThroughAReceiveIsPassedOn() {
    // Stages of two ranks each. Rank 3 is slow, and rank 1 waits for it.
    const Run run = runOfSteps("pipeline", [](int rank, double start) {
      const double late = rank % 2 * 300;
      return std::vector{kernel("ncclKernel_SendRecv", start, rank < 2 ? 400 + late : 100),
                         kernel("ncclKernel_AllReduce", start + 600 + late, 400 - late, 7,
                                fmt::format(R"("args": {{"Process Group Name": "{}"}})", rank / 2))};
    });
    QVERIFY(run.straggler.value().index == 3 && run.results[1].lateNs == 0);
  }

  void twoLateRanksDoNotExcuseEachOther() {
    QVERIFY(runOfSteps("two", [](int rank, double start) {
              return std::vector{kernel("ncclKernel_AllReduce", start + (rank < 2 ? 800 : 930), rank < 2 ? 200 : 70)};
            }).straggler);
  }

  void onlyRanksAreARun() {
    QVERIFY(holdsRanks(findProfiles(writeRanks("job", 0, 0), {}, progress_), progress_));
    writeFile("repeats/a.json", smallGpuTrace());
    const std::string repeats(beforeLast(writeFile("repeats/b.json", smallGpuTrace()), "/"));
    QVERIFY(!holdsRanks(findProfiles(repeats, {}, progress_), progress_));
  }

  void aBrokenOrDoubledRankIsReportedAndTheRestIsRead() {
    const std::string folder = writeRanks("damaged", 1, 500);
    writeFile("damaged/z-copy.json", readFile(folder + "/worker-9.json"));
    const LoadedRun loaded = loadRun({folder, writeFile("broken.json", "{\"traceEvents\": [")}, {}, progress_);
    QVERIFY(loaded.failures.size() == 1 && loaded.run.ranks.size() == 4 && loaded.run.straggler->index == 1);
    QVERIFY(contains(loaded.run.warnings.at(0), "is rank 0 too"));
  }

  void aCellOfManyShowsTheirHighest() {
    const HeatGrid grid = heatGridOf(runIn(writeRanks("heat", 3, 500)), Heat::Late, 2, 1);
    QVERIFY(grid.cells.size() == 2 && grid.cells[0].ns == 0 && grid.cells[1].ns == 500'000 && grid.cells[1].rank == 3);
  }
};

QTEST_APPLESS_MAIN(RanksTest)
#include "ranks_test.moc"
