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
    const auto joined = loadRanks(run, firstOpenRanks(run), "job", {}, progress_).profiles.at(0);
    QCOMPARE(joined->duration, 6'000'000);
    QCOMPARE(joined->devices.size(), 4);
    QCOMPARE(rowNamed(*joined, "gemm").count, 32);
    QCOMPARE(joined->facts[0].value, "0–3 of 4");
    QCOMPARE(loadRanks(run, {3, 0, 1}, "job", {}, progress_).profiles.at(0)->facts[0].value, "0, 1, 3 of 4");
  }

  void aRankThatWaitedForAMissingOneIsNotBlamed() {
    const std::string folder = writeRanks("missing", 3, 500);
    std::filesystem::remove(folder + "/worker-6.json");
    const Run run = runIn(folder);
    QVERIFY(!run.straggler);
    QVERIFY(contains(run.warnings.at(0), "Only 3 of the job's 4 ranks"));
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
    QCOMPARE(loaded.failures.size(), 1U);
    QCOMPARE(loaded.run.ranks.size(), 4U);
    QCOMPARE(loaded.run.straggler->index, 1U);
    QVERIFY(contains(loaded.run.warnings.at(0), "is rank 0 too"));
  }

  void aCellOfManyShowsTheirHighest() {
    const HeatGrid grid = heatGridOf(runIn(writeRanks("heat", 3, 500)), Heat::Late, 2, 1);
    QCOMPARE(grid.cells.size(), 2U);
    QCOMPARE(grid.cells[0].ns, 0);
    QCOMPARE(grid.cells[1].ns, 500'000);
    QCOMPARE(grid.cells[1].rank, 3);
  }
};

QTEST_APPLESS_MAIN(RanksTest)
#include "ranks_test.moc"
