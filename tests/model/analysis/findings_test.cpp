#include <fmt/format.h>

#include <QTest>

#include "model/analysis/device/idle.h"
#include "model/analysis/summary/summary.h"
#include "model/text/strings.h"
#include "tests/support/bundle.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using Events = std::vector<std::string>;

std::optional<Finding> findingOf(const Profile& profile, std::string_view id) {
  const std::vector<Finding> findings = summarise(profile).findings;
  const auto found = std::ranges::find(findings, id, &Finding::id);
  return found == findings.end() ? std::nullopt : std::optional(*found);
}

bool fires(const Events& events, std::string_view id) { return findingOf(*loadEvents(events), id).has_value(); }

std::shared_ptr<const Profile> stepsOf(const std::vector<double>& lengths) {
  Events events;
  double time = 0;
  for (const double length : lengths) {
    events.push_back(slice(fmt::format("ProfilerStep#{}", events.size() / 2), time, length, "user_annotation"));
    events.push_back(slice("work", time, length - 1));
    time += length;
  }
  return loadEvents(events);
}

// A sample every 100 ticks, with the device busy throughout or not at all.
std::shared_ptr<const Profile> clocked(const std::vector<uint64_t>& clocks, bool busy, uint64_t flags = 0) {
  std::vector<BundleRecord> samples;
  samples.reserve(clocks.size());
  for (const uint64_t hz : clocks)
    samples.push_back(Bundle::metrics(1, 5000 + (samples.size() * 1000), {{1, hz}, {14, flags}}));
  return loadBytes(Bundle()
                       .function(0, "k")
                       .clocks(5000)
                       .chunk("device-metric-samples", samples)
                       .chunk("dispatch-events", {Bundle::dispatch(0, 1000, 1000 + (busy ? 100 * clocks.size() : 150))})
                       .finish());
}

std::string xlaReport(int64_t compiles, int steps, std::string_view counter = "aten::_local_scalar_dense") {
  return fmt::format(
      "Metric: CompileTime\n TotalSamples: {}\n Accumulator: 100.000us\n Percentiles: 50%=1.000us\n"
      "Counter: MarkStep\n Value: {}\nCounter: {}\n Value: 9\n",
      compiles, steps, counter);
}

}  // namespace

class FindingsTest : public QObject {
  Q_OBJECT

 private slots:
  void idleTimeIsSplitByCause() {
    const auto profile =
        loadEvents({launched("a", 0, 10, 90, 1), launched("b", 2, 105, 95, 2),    // Queued: a gap of 5.
                    slice("augment", 150, 140), launched("c", 295, 300, 100, 3),  // The host is late by 100.
                    slice("cudaStreamSynchronize", 310, 95, "cuda_runtime"), launched("d", 440, 450, 50, 4)});
    const DeviceActivity device = deviceActivity(*profile)[0];
    const IdleCauses causes = idleCauses(*profile, {}, {{&device, device.occupancy.span}});
    QCOMPARE(std::tuple(causes.gapsNs, causes.hostNs, causes.syncNs), std::tuple(5000.0, 100'000.0, 50'000.0));
    const Finding finding = *findingOf(*profile, "device-idle");
    QVERIFY(finding.costNs == 155'000 && contains(finding.text, "90.0% was spent in “augment”"));
    QCOMPARE(finding.evidence.range, (TimeRange{200'000, 300'000}));
    QVERIFY(!fires({kernel("a", 0, 100), kernel("b", 105, 100)}, "device-idle"));
  }

  void aSyncCostsNoMoreThanTheHostWaitedInIt() {
    const auto after = [](int syncThread) {
      return *findingOf(*loadEvents({launched("a", 0, 10, 2000, 1),
                                     slice("cudaDeviceSynchronize", 15, 2000, "cuda_runtime", syncThread),
                                     slice("preprocess", 2020, 7980), launched("b", 10'000, 10'010, 2000, 2)}),
                        "device-idle");
    };
    QVERIFY(contains(after(1).text, "host: 6.00") && contains(after(1).advice, "Make “preprocess” faster"));
    QVERIFY(contains(after(2).text, "host: 8.00"));
    const auto queued = loadEvents({launched("a", 0, 20, 100, 1), launched("b", 10, 220, 100, 2)});
    QVERIFY(contains(findingOf(*queued, "device-idle")->advice, "another stream"));
  }

  void idleTimeIsJudgedWhereTheDeviceShouldWork() {
    const std::string step = slice("ProfilerStep#1", 0, 1000, "user_annotation");
    QCOMPARE(findingOf(*loadEvents({step, launched("a", 890, 900, 100, 1)}), "device-idle")->costNs, 900'000);
    const auto memset = [](int start) {
      return fmt::format(R"({{"ph":"X","cat":"gpu_memset","name":"m","pid":1,"tid":7,"ts":{},"dur":1,)"
                         R"("args":{{"device":1}}}})",
                         start);
    };
    QVERIFY(!fires({kernel("a", 0, 1000), memset(0), memset(990)}, "device-idle"));
  }

  void whatOnlyTheWarmUpSuffersIsNoFinding() {
    Events events = {slice("ProfilerStep#0", 0, 1000, "user_annotation"), launched("k", 0, 5, 5, 1),
                     slice("DataLoader", 10, 900, "user_annotation")};
    for (int step = 1; step < 5; ++step) {
      events.push_back(slice(fmt::format("ProfilerStep#{}", step), 900 + (step * 100), 100, "user_annotation"));
      events.push_back(launched("k", 900 + (step * 100), 902 + (step * 100), 98, step + 1));
    }
    const auto profile = loadEvents(events);
    QVERIFY(summarise(*profile).findings.empty());
    QCOMPARE(summarise(*profile, {.range = profile->steps[0].range}).findings.size(), 2);
  }

  void aLoaderThatFetchesAheadHoldsUpNothing() {
    const Events step = {slice("ProfilerStep#0", 0, 100, "user_annotation"),
                         slice("dataloader_next", 0, 80, "user_annotation", 2)};
    QVERIFY(fires(step, "input-bound") && !fires({step[0], step[1], slice("aten::mm", 1, 98)}, "input-bound"));
  }

  void anOperatorDoesNotComputeInTheCollectiveThatItCalls() {
    const auto profile = loadEvents({slice("SyncBackward", 0, 100), slice("c10d::allreduce_", 30, 60)});
    QCOMPARE(findingOf(*profile, "exposed-comm")->costNs, 60'000);
  }

  void warmUpIsTheSlowStartThatDoesNotRecur() {
    QCOMPARE(stepReport(*stepsOf({30, 100, 10, 10, 10})).steadyCount, 3);
    QCOMPARE(stepReport(*stepsOf({50, 50, 10, 10})).steadyCount, 2);
    QCOMPARE(stepReport(*stepsOf({50, 10, 10, 50, 10, 10})).steadyCount, 6);
  }

  void anOutlierShowsAmongFewSteps() {
    for (const std::vector<double>& lengths :
         std::vector<std::vector<double>>{{10, 50, 10}, {50, 10, 10, 80}, {10, 1000, 10}}) {
      QVERIFY(findingOf(*stepsOf(lengths), "outlier-step"));
      QCOMPARE(stepReport(*stepsOf(lengths)).steady->p50Ns, 10'000);
    }
    QVERIFY(!findingOf(*stepsOf({10, 20, 10}), "outlier-step"));
  }

  void onlyCommunicationWithoutComputeIsExposed() {
    QCOMPARE(
        findingOf(*loadEvents({kernel("gemm", 0, 100), kernel("ncclAllReduce", 80, 70, 8)}), "exposed-comm")->costNs,
        50'000);
    QVERIFY(!fires({kernel("gemm", 0, 100), kernel("ncclAllReduce", 30, 72, 8)}, "exposed-comm"));
    QVERIFY(fires({slice("aten::mm", 0, 10), slice("gloo:all_reduce", 5, 90, "user_annotation", 2)}, "exposed-comm"));
    QVERIFY(!fires({slice("aten::mm", 0, 100), slice("gloo:all_reduce", 5, 90, "user_annotation", 2)}, "exposed-comm"));
  }

  void waitingForInputCostsOnlyWhileTheDeviceHasNothing() {
    const std::string loader =
        slice("enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 0, 60, "user_annotation");
    QCOMPARE(findingOf(*loadEvents({loader, kernel("k", 0, 20), kernel("k", 60, 40)}), "input-bound")->costNs, 40'000);
    QVERIFY(!fires({loader, kernel("k", 0, 100)}, "input-bound"));
    QVERIFY(fires({loader, slice("aten::mm", 60, 40)}, "input-bound"));
    QVERIFY(!fires({loader, slice("aten::mm", 60, 4000)}, "input-bound"));
  }

  void anOutlierIsNoWarmUpAndNoNoise() {
    const auto profile = stepsOf({900, 100, 102, 400, 98, 101, 5});
    const Finding finding = *findingOf(*profile, "outlier-step");
    QVERIFY(finding.evidence.step == &profile->steps[3] && finding.costNs == 299'000 &&
            contains(finding.text, "“work” took 299"));
    const StepReport report = stepReport(*profile);
    QVERIFY(report.steps[0].kind == StepTimes::Kind::WarmUp && report.steps[6].kind == StepTimes::Kind::Stub &&
            report.steadyCount == 5);
    QVERIFY(!findingOf(*stepsOf({900, 100, 102, 120, 98, 101}), "outlier-step"));
    QVERIFY(!findingOf(*stepsOf({100, 60, 180, 140, 70, 110}), "outlier-step"));
  }

  void aFallingClockUnderLoadIsThrottlingAndARisingOneIsNot() {
    const auto profile = clocked({500, 1000, 2000, 2000, 1500, 1500, 1500, 2000}, true);
    QCOMPARE(summarise(*profile).throttling[0].times.ranges(), (std::vector<TimeRange>{{4000, 7000}}));
    QCOMPARE(findingOf(*profile, "throttle")->costNs, 750);
    QVERIFY(!findingOf(*clocked({500, 800, 1200, 1600, 2000, 2000}, true), "throttle"));
    QVERIFY(!findingOf(*clocked({2000, 2000, 1500, 900, 500, 500}, false), "throttle"));
    QVERIFY(findingOf(*clocked({2000, 2000, 2000}, true, 4), "throttle"));
  }

  void manyOrLateCompilesAreRecompiles() {
    QVERIFY(findingOf(*loadBytes(xlaReport(40, 100)), "recompile"));
    QVERIFY(summarise(*loadBytes(xlaReport(8, 3000))).findings.empty());
    QVERIFY(contains(findingOf(*loadOne(samplePath("torch-xla-synthetic.txt.gz")), "recompile")->text,
                     "4 more times, last at step 28"));
    std::string settled;
    for (int step = 0; step < 9; ++step)
      settled += fmt::format("[MetricsData; step={}]\n{}\n", step, xlaReport(step < 2 ? 6 : 12, step + 1));
    QVERIFY(!findingOf(*loadBytes(settled), "recompile"));
  }

  void absurdCountsOfCompilesDoNotWrapAround() {
    std::string dumps;
    for (int step = 0; step < 8; ++step)
      dumps += fmt::format("[MetricsData; step={}]\n{}\n", step, xlaReport(step % 2 == 0 ? 1 : INT64_MAX, step + 1));
    QVERIFY(contains(findingOf(*loadBytes(dumps), "recompile")->text, "compiled 9,223,372,036,854,775,807 more times"));
  }

  void aReadBackIsNoFallback() {
    QVERIFY(contains(findingOf(*loadBytes(xlaReport(2, 100, "aten::nonzero")), "cpu-fallback")->text, "aten::nonzero"));
    QVERIFY(!findingOf(*loadBytes(xlaReport(2, 100)), "cpu-fallback") &&
            !findingOf(*loadBytes(xlaReport(2, 100, "xla::mm")), "cpu-fallback"));
  }

  void threadsAreUnevenFromAQuarterOverTheMean() {
    QVERIFY(findingOf(*loadOne(dataPath("dialect_old_t4.trace")), "thread-imbalance"));
    QVERIFY(summarise(*loadOne(dataPath("dialect_seconds_t2.trace"))).findings.empty());
  }

  void overheadIsPreparationAndTheExecutor() {
    const auto profile = loadBytes(
        "Graph profile: 2 executions\nPer-node reports:\nNode: <1:a>\nTime: PREP: 30 ns; EXEC: 50 ns; TTL: 100 ns;\n");
    QCOMPARE(findingOf(*profile, "op-overhead")->costNs, 100);
    QVERIFY(summarise(*loadOne(samplePath("nd4j-bert-synthetic.txt.gz"))).findings.empty());
  }

  void theMostCostlyComesFirstWhateverTheFilter() {
    const auto profile = loadEvents({kernel("gemm", 0, 10), kernel("ncclAllReduce", 40, 60)});
    const std::vector<Finding> findings = summarise(*profile, {.filter = queryOf("gemm")}).findings;
    QVERIFY(findings.size() == 2 && findings[0].id == "exposed-comm" && findings[1].id == "device-idle");
  }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
