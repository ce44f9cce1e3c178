#include <fmt/format.h>

#include <QTest>

#include "model/analysis/ops/flame.h"
#include "model/analysis/ops/roofline.h"
#include "model/analysis/summary/summary.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string op(std::string_view name, double start, double length, std::string_view dimensions,
               std::string_view values = "[]") {
  return slice(
      name, start, length, "cpu_op", 1,
      fmt::format(
          R"("args": {{"Input Dims": {}, "Input type": ["c10::Half", "c10::Half", "c10::Half"], "Concrete Inputs": {}}})",
          dimensions, values));
}

Work workOf(std::string_view name, std::string_view dimensions, std::string_view values = "[]") {
  return rowNamed(*loadEvents({op(name, 0, 1, dimensions, values)}), name).work;
}

// A step whose kernels run after it has ended, and a backward op on another thread.
std::shared_ptr<const Profile> training() {
  return loadEvents({slice("ProfilerStep#1", 0, 100, "user_annotation"), slice("encode", 1, 50, "user_annotation"),
                     slice("nn.Module: Linear_0", 2, 40, "python_function"),
                     slice("model.py(7): forward", 3, 30, "python_function"), op("aten::mm", 4, 20, "[[4, 8], [8, 2]]"),
                     launched("gemm", 5, 90, 30, 1), launched("split_k", 10, 120, 10, 2),
                     slice("autograd::engine::evaluate_function: MmBackward0", 60, 30, "cpu_op", 2),
                     slice("aten::sum", 61, 20, "cpu_op", 2), launched("reduce", 62, 130, 25, 3, 2),
                     slice("ProfilerStep#2", 100, 100, "user_annotation"), launched("next", 110, 155, 5, 4)});
}

double deviceTimeOf(const Profile& profile, GroupBy by, std::string_view name, const Scope& scope = {}) {
  const std::vector<OpRow> rows = opStatistics(profile, scope, {{Section::DeviceOps}, by});
  const auto row = std::ranges::find(rows, name, &OpRow::name);
  return row == rows.end() ? -1 : row->selfNs / 1000;
}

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
  void deviceTimeRollsUpToWhatLaunchedIt() {
    const auto profile = training();
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Operator, "aten::mm"), 40);
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Annotation, "encode"), 40);
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Module, "Linear_0"), 40);
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Source, "model.py:7"), 40);
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Pass, "forward"), 40);
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Pass, "backward"), 25);
  }

  void jaxMarksItsPassesInThePath() {
    const auto profile = loadOne(samplePath("jax-transformer.xplane.pb.gz"));
    const auto selfOf = [&](std::string_view query) {
      return breakdownOf(*profile, opStatistics(*profile, {.filter = queryOf(query)}, {profile->mainSections})).selfNs;
    };
    QVERIFY(selfOf("transpose(") > 0);
    QCOMPARE(rowNamed(*profile, "backward", {}, GroupBy::Pass).selfNs, selfOf("transpose("));
  }

  void workBelongsToTheStepThatLaunchedIt() {
    const auto profile = training();
    const StepReport report = stepReport(*profile);
    QCOMPARE(std::pair(report.steps[0].deviceNs, report.steps[1].deviceNs), std::pair(65'000.0, 5000.0));
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Name, "gemm", scopeOf(profile->steps[0])), 30);
    QCOMPARE(deviceTimeOf(*profile, GroupBy::Name, "gemm", scopeOf(profile->steps[1])), -1);
    QCOMPARE(sumOf(deviceActivity(*profile, scopeOf(profile->steps[0]))).computeNs, 65'000);
  }

  void theDeviceBarAddsUp() {
    const DeviceTimes times = sumOf(
        deviceActivity(*loadEvents({kernel("a", 0, 40), kernel("nccl", 30, 30, 8),
                                    slice("Memcpy", 50, 30, "gpu_memcpy", 9, R"("pid": 0)"), kernel("b", 90, 10)})));
    QCOMPARE(std::tuple(times.computeNs, times.exposedCommNs(), times.copyNs, times.idleNs, times.spanNs),
             std::tuple(50e3, 20e3, 20e3, 10e3, 100e3));
  }

  void flamesGoBothWaysAndAddUp() {
    const auto profile = training();
    const FlameTree down = flameTree(*profile, {.filter = queryOf("aten::sum")}, {Section::DeviceOps});
    QCOMPARE(heaviestPath(*profile, down),
             "|encode|nn.Module: Linear_0|model.py(7): forward|aten::mm|cudaLaunchKernel|gemm");
    QCOMPARE(std::pair(down.nodes[0].totalNs, down.matchingNs), std::pair(70'000.0, 25'000.0));
    const FlameTree up = flameTree(*profile, {}, {Section::DeviceOps, FlameRequest::Basis::Calls, true});
    QVERIFY(heaviestPath(*profile, up).starts_with("|gemm|cudaLaunchKernel|aten::mm") && up.nodes[0].totalNs == 70'000);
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

  // The FLOPs are those of torch.utils.flop_counter for the same calls.
  void costsAreEstimatedFromShapes() {
    QCOMPARE(workOf("aten::addmm", "[[32], [64, 16], [16, 32]]").flops, 65'536);
    QCOMPARE(workOf("aten::addmm", "[[32], [64, 16], [16, 32]]").bytes, 2 * (32 + 1024 + 512 + 2048));
    QCOMPARE(workOf("aten::bmm", "[[8, 4, 16], [8, 16, 2]]").flops, 2048);
    QCOMPARE(workOf("aten::convolution", "[[2, 8, 9, 9], [6, 4, 3, 3], []]",
                    R"(["", "", "", "[2, 2]", "[1, 1]", "[1, 1]", "False", "[0, 0]", "2"])")
                 .flops,
             21'600);
    QCOMPARE(workOf("aten::convolution", "[[2, 8, 5, 5], [8, 3, 3, 3], []]",
                    R"(["", "", "", "[2, 2]", "[1, 1]", "[1, 1]", "True", "[0, 0]", "1"])")
                 .flops,
             21'600);
    QCOMPARE(
        workOf("aten::convolution_backward", "[[2, 6, 5, 5], [2, 8, 9, 9], [6, 8, 3, 3]]",
               R"(["", "", "", "[0]", "[2, 2]", "[1, 1]", "[1, 1]", "False", "[0, 0]", "1", "[True, True, False]"])")
            .flops,
        86'400);
    QCOMPARE(workOf("aten::_scaled_dot_product_flash_attention", "[[2, 4, 16, 8], [2, 4, 32, 8], [2, 4, 32, 8]]").flops,
             131'072);
    // Without its stride a convolution's cost would be a guess.
    QVERIFY(!workOf("aten::convolution", "[[2, 8, 9, 9], [6, 4, 3, 3], []]").flopsPerSecond());
  }

  void anEstimateIsTimedByItsKernelsAndNoPeakIsGuessed() {
    const auto profile = training();
    const Roofline bare = rooflineOf(*profile, {});
    QVERIFY(bare.estimated && bare.points.size() == 1 && !bare.ridge() && !bare.points[0].shareOfPeak);
    QCOMPARE(*bare.points[0].row.work.flopsPerSecond(), 128 / 40e-6);
    QCOMPARE(rowNamed(*profile, "gemm").work.flops, 96);
    const RooflinePoint point = rooflineOf(*profile, {}, {6.4e6, 1e9}).points[0];
    QCOMPARE(std::pair(point.bound, *point.shareOfPeak), std::pair(RooflinePoint::Bound::Compute, 0.5));
  }

  void collectivesHaveBytesExposureAndBandwidth() {
    const auto call = [](std::string_view name, std::string_view group, int in, int out) {
      return fmt::format(
          R"("args": {{"Collective name": "{}", "In msg nelems": {}, "Out msg nelems": {}, "dtype": "BFloat16", "Group size": 4, "Process Group Name": "{}"}})",
          name, in, out, group);
    };
    const auto profile =
        loadEvents({kernel("gemm", 0, 25), kernel("ncclKernel", 0, 100, 8, call("allreduce", "dp", 500, 500)),
                    kernel("ncclKernel", 100, 50, 8, call("_allgather_base", "tp", 100, 400)),
                    kernel("ncclKernel_Broadcast", 150, 1, 8)});
    const std::vector<CollectiveRow> rows = summarise(*profile).collectives;
    QCOMPARE(std::tuple(rows[0].kind, rows[0].group, rows[0].bytes, rows[0].exposedNs),
             std::tuple(CollectiveKind::AllReduce, "dp", 1000.0, 75'000.0));
    QCOMPARE(*rows[0].algorithmBytesPerSecond(), 1e7);
    QCOMPARE(*rows[0].busBytesPerSecond(), 1.5e7);
    QCOMPARE(*rows[1].busBytesPerSecond(), 1.2e7);
    QVERIFY(rows[2].kind == CollectiveKind::Broadcast && !rows[2].algorithmBytesPerSecond());
  }

  void aMemoryPeakNamesWhatRanAndWhatStayedAllocated() {
    const auto level = [](int time, int bytes) {
      return fmt::format(
          R"({{"ph": "i", "name": "[memory]", "pid": 1, "tid": 1, "ts": {}, "args": {{"Device Type": 0, "Total Allocated": {}}}}})",
          time, bytes);
    };
    const auto profile =
        loadEvents({level(0, 10), slice("keeps", 1, 9), level(5, 50), slice("frees", 10, 10), level(12, 90),
                    level(15, 50), slice("last", 20, 10), slice("aten::empty", 21, 2), level(22, 100), level(29, 10)});
    const MemoryPeak peak = memoryPeaks(*profile)[0];
    QCOMPARE(std::pair(peak.peak.value, profile->opOf(peak.running[0].slice).name),
             std::pair(100.0, std::string("last")));
    QCOMPARE(peak.growth.size(), 2U);
    QCOMPARE(std::pair(profile->opOf(peak.growth[1].slice).name, peak.growth[1].bytes),
             std::pair(std::string("keeps"), 40.0));
  }
};

QTEST_APPLESS_MAIN(AttributionTest)
#include "attribution_test.moc"
