#include "model/session/opening.h"

#include <QTest>

#include "model/session/baselines.h"
#include "model/session/load_run.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

class OpeningTest : public QObject {
  Q_OBJECT

 private slots:
  void theNewRunIsNoRepeatOfItsBaseline() {
    const std::string folder = samplePath("pytorch-pair");
    Baselines baselines(load(folder + "/slower.json.gz").profiles.at(0));
    QVERIFY(baselines.add(folder, load(folder, {.asDigests = true}).profiles));
    QCOMPARE(baselines.compare()->baselineFiles, std::vector{folder + "/base.json.gz"});
  }

  void ranksAreOpenedByTheirNumbers() {
    const std::string folder = samplePath("pytorch-ddp");
    Progress progress;
    const auto run = std::make_shared<const Run>(
        loadRun({folder + "/rank-1.json.gz", folder + "/rank-3.json.gz"}, {}, progress).run);
    QCOMPARE(indicesOfRanks(*run, {1, 2}), std::vector<size_t>());
    const Opened opened = openRanks(run, indicesOfRanks(*run, {3}), "job", {}, progress);
    QCOMPARE(opened.documents.at(0).openRanks, std::vector<size_t>{1});
    QCOMPARE(opened.documents.at(0).profile().file, "job");
  }

  void executionsOfOneGraphAddUp() {
    const Capture graph = load(samplePath("nd4j-bert-synthetic.txt.gz")).profiles.at(0);
    QCOMPARE(sumOfExecutions(std::vector{graph, graph}).profiles.at(0)->executions, 2 * graph->executions);
    const Capture trace(loadBytes(smallGpuTrace()));
    QCOMPARE(sumOfExecutions(std::vector{graph, trace}).failures.at(0).file, trace->file);
  }
};

QTEST_APPLESS_MAIN(OpeningTest)
#include "opening_test.moc"
