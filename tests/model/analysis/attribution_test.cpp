#include <fmt/format.h>

#include <QTest>

#include "model/analysis/ops/flame.h"
#include "model/analysis/ops/roofline.h"
#include "model/analysis/summary/summary.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

// The names down the largest children.
std::string heaviestPath(const Profile& profile, const FlameTree& tree) {
  std::string path;
  for (const FlameNode* node = tree.nodes.data(); !node->children.empty();) {
    node = &tree.nodes[node->children[0]];
    path += "|" + (node->op ? profile.ops[*node->op].name : node->scope);
  }
  return path;
}

}  // namespace

class AttributionTest : public QObject {
  Q_OBJECT

 private slots:
  void jaxMarksItsPassesInThePath() {
    const auto profile = loadOne(samplePath("jax-transformer.xplane.pb.gz"));
    const auto selfOf = [&](std::string_view query) {
      return breakdownOf(*profile, opStatistics(*profile, {.filter = queryOf(query)}, {profile->mainSections})).selfNs;
    };
    QVERIFY(selfOf("transpose(") > 0);
    QCOMPARE(rowNamed(*profile, "backward", {}, GroupBy::Pass).selfNs, selfOf("transpose("));
  }

  void flamesGoBothWaysAndAddUp() {
    const auto profile = loadOne(casePath("ops/training.json"));
    const FlameTree down = flameTree(*profile, {.filter = queryOf("aten::sum")}, {Section::DeviceOps});
    QCOMPARE(heaviestPath(*profile, down),
             "|encode|nn.Module: Linear_0|model.py(7): forward|aten::mm|cudaLaunchKernel|gemm");
    QCOMPARE(std::pair(down.nodes[0].totalNs, down.matchingNs), std::pair(70'000.0, 25'000.0));
    const FlameTree up = flameTree(*profile, {}, {Section::DeviceOps, FlameRequest::Basis::Calls, true});
    QVERIFY(heaviestPath(*profile, up).starts_with("|gemm|cudaLaunchKernel|aten::mm"));
    QCOMPARE(up.nodes[0].totalNs, 70'000);
    QCOMPARE(flameTree(*profile, {TimeRange{100'000, 125'000}}, {Section::DeviceOps}).nodes[0].totalNs, 25'000);
  }

  void flamesFollowNameScopesAndTheSamplersTree() {
    const auto pathIn = [](const char* sample) {
      const auto profile = loadOne(samplePath(sample));
      return heaviestPath(*profile,
                          flameTree(*profile, {}, {Section::HostOps, flameBasesOf(*profile, Section::HostOps)[0]}));
    };
    QVERIFY(pathIn("nd4j-bert-synthetic.txt.gz").starts_with("|bert|encoder|layer_"));
    QVERIFY(pathIn("ruy-profile.txt").starts_with("|model|FullyConnected/float|Mul|matmul shape: 512x512x512|"));
  }

  void aRooflineOfEstimatesSaysSoAndGuessesNoRidge() {
    const auto profile = loadOne(casePath("ops/training.json"));
    const Roofline bare = rooflineOf(*profile, {});
    QVERIFY(bare.estimated);
    QVERIFY(!bare.ridge());
  }
};

QTEST_APPLESS_MAIN(AttributionTest)
#include "attribution_test.moc"
