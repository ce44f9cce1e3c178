#include "model/session/opening.h"

#include <QTest>

#include "model/session/baselines.h"
#include "model/session/document_summary.h"
#include "model/session/load_run.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

class OpeningTest : public QObject {
  Q_OBJECT

 private slots:
  void theNewRunIsNoRepeatOfItsBaseline() {
    const std::string folder = samplePath("pytorch-pair");
    Baselines baselines(load(folder + "/slower.json.gz").profiles);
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

  void aMergedFileOpensAsAJob() {
    Progress progress;
    const std::string path = casePath("ranks/merged-by-name.json");
    for (const Origin& origin : {Origin{path}, Origin{.path = "pasted", .pasted = readFile(path)}}) {
      const Document document = openDocuments(origin, {}, progress).documents.at(0);
      QVERIFY(document.run != nullptr);
      QCOMPARE(document.openRanks, (std::vector<size_t>{0, 1}));
      QVERIFY(!document.isJoined());
      QCOMPARE(named(summaryOf(document, {}).findings, "straggler", &Finding::id).title,
               "Rank 12 keeps the others waiting");
      // Each rank has six launches, and no arrow leads to the other's kernels.
      const Profile& profile = document.profile();
      QCOMPARE(profile.launches.size(), 12U);
      const auto rankOf = [&](SliceId slice) { return profile.groups[profile.groupOf(slice)].rank; };
      for (const Edge launch : profile.launches) QCOMPARE(rankOf(launch.from), rankOf(launch.to));
    }
  }

  void oneRankOfAMergedFileOpensByItself() {
    Progress progress;
    const auto run = load(casePath("ranks/merged-by-name.json")).profiles.at(0).job();
    const Document document = openRanks(run, indicesOfRanks(*run, {12}), "job", {}, progress).documents.at(0);
    QVERIFY(document.isJoined());
    QCOMPARE(document.profile().devices.size(), 1U);
    QCOMPARE(document.profile().devices[0].name, "Rank 12: GPU");
    QCOMPARE(rowNamed(document.profile(), "gemm").count, 3);
  }

  void theDigestOfAMergedFileKeepsItsStraggler() {
    const Capture digest = load(casePath("ranks/merged-by-name.json"), {.asDigests = true}).profiles.at(0);
    QCOMPARE(std::ranges::count(summarise(digest).findings, "straggler", &Finding::id), 1);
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
