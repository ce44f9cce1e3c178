#include <fmt/format.h>

#include <QTest>

#include "model/analysis/series/report_tables.h"
#include "model/import/xrt/values.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string metric(std::string_view name, int samples, std::string_view sum) {
  return fmt::format("Metric: {0}\n  TotalSamples: {1}\n  Accumulator: {2}\n  Percentiles: 50%={2}; 99%={2}\n", name,
                     samples, sum);
}

std::string counter(std::string_view name, int value) { return fmt::format("Counter: {}\n  Value: {}\n", name, value); }

std::string dump(int step, const std::string& report) {
  return fmt::format("[MetricsData; step={}]\n{}\n", step, report);
}

const Distribution& named(const Profile& profile, std::string_view name) {
  return *std::ranges::find(profile.report.distributions, name, &Distribution::name);
}

std::vector<double> stepsOf(const Profile& profile, std::string_view name) {
  std::vector<double> values;
  for (const Sample& sample : seriesNamed(profile, name).samples) values.push_back(sample.value);
  return values;
}

}  // namespace

class XrtTest : public QObject {
  Q_OBJECT

 private slots:
  void aTimeIsNotTheSumOfItsParts() {
    for (const auto& [spelling, ns] : std::map<std::string, double>{{"001ms234.567us", 1'234'567},
                                                                    {"002ms734.567us", 1'734'567},
                                                                    {"02m57s694ms418.595us", 116'694'418'595},
                                                                    {"02s1000ms600.000us", 1'999'600'000},
                                                                    {"60s700ms000.000us", 59'700'000'000},
                                                                    {"001ms16.239us", 1'016'239},
                                                                    {"734.567us", 734'567},
                                                                    {"02d13h00m00s000ms000.000us", 37 * 3600e9},
                                                                    {"", 0}}) {
      QCOMPARE(xrt::parseValue(spelling)->value, ns);
    }
    QCOMPARE(xrt::parseValue("1.50MB")->value, 1.5 * 1024 * 1024);
    QCOMPARE(xrt::parseValue("12.00")->unit, Unit::None);
    QVERIFY(!xrt::parseValue("01m03s") && !xrt::parseValue("x1us"));
  }

  void percentilesGoByLabelAndMayBeWrapped() {
    const auto profile = loadBytes(
        "epoch 1 Metric: accuracy\n[rank0]: Metric: A\n[rank0]:   TotalSamples: 2000\n[rank0]:   Counter: "
        "002ms734.567us\n"
        "[rank0]:   ValueRate: 9.000us / second\n[rank0]:   Rate: 1e+03 / second\n"
        "[rank0]:   Percentiles: 1%=1.000us; 99.9%=9.000us;\n  50%=001ms2\n34.567us\nloss 0.5\nCounter: "
        "aten::nonzero\n  Value: 3");
    const Distribution& a = named(*profile, "A");
    QCOMPARE(a.accumulator->value, 1'734'567);
    QCOMPARE(a.accumulator->spelling, "002ms734.567us");
    QCOMPARE(a.valueAt(50), 1'234'567);
    QCOMPARE(a.valueAt(99.9), 9000);
    QVERIFY(!a.valueAt(99) && !a.mean && a.samplesPerSecond == 1000 && profile->warnings.empty());
    QCOMPARE(profile->report.distributions.size() + profile->report.counters.size(), 2U);
    QCOMPARE(profile->report.counters[0].role, Counter::Role::Fallback);
  }

  void aMetricWithoutSamplesHasNoFigures() {
    const auto profile = loadBytes(
        "Metric: E\n  TotalSamples: 0\n  Accumulator: nanB\n  Mean: nanB\n  Percentiles: \n" + metric("F", 1, "1.00"));
    QVERIFY(named(*profile, "E").unit == Unit::Bytes && !named(*profile, "E").accumulator && profile->warnings.empty());
  }

  void aPasteWithoutItsStartOrEndSaysSo() {
    const std::string text = metric("A", 1, "5.000us") + metric("B", 1, "1.50MB");
    const auto profile = loadBytes(text.substr(10, text.size() - 13));
    QVERIFY(warnsOf(*profile, "name is missing") && warnsOf(*profile, "missing or damaged"));
    QVERIFY(profile->report.distributions.size() == 1 && !named(*profile, "B").valueAt(99));
  }

  void theServersViewIsNotAddedToTheClients() {
    const auto profile = loadBytes(metric("ExecuteTime", 2, "9.000us") + metric("TransferToDeviceTime", 1, "1.000us") +
                                   metric("TransferFromServerTime", 1, "2.000us") +
                                   metric("TransferToServerTransformTime", 1, "1.000us") +
                                   metric("XrtExecute", 2, "8.000us") + metric("XrtCompile.w.0", 1, "4.000us"));
    std::vector<double> totals;
    for (const RoleTotal& total : roleTotalsOf(profile->report)) totals.push_back(total.ns);
    QCOMPARE(totals, (std::vector<double>{4000, 9000, 3000}));
  }

  void dumpsGiveDifferencesAndAFallIsARestart() {
    const auto profile = loadBytes(
        dump(0, metric("CompileTime", 1, "5.000us")) + dump(1, metric("CompileTime", 3, "9.000us") + counter("c", 4)) +
        dump(2, metric("CompileTime", 3, "9.000us") + counter("c", 1)) +
        dump(0, metric("CompileTime", 4, "20.000us") + counter("c", 2)) + "[MetricsData; step=1]\nMetric: Compi");
    QCOMPARE(stepsOf(*profile, "CompileTime"), (std::vector<double>{5000, 4000, 0, 20000}));
    QCOMPARE(stepsOf(*profile, "c"), (std::vector<double>{4, 1, 2}));
    const std::vector<Dump>& dumps = profile->report.dumps;
    QVERIFY(!dumps[1].restart && dumps[2].restart && dumps[3].restart && dumps[1].compiles == 2);
    QVERIFY(named(*profile, "CompileTime").totalSamples == 4 && !profile->hasTimeline());
  }

  void aCutLastDumpIsLeftOut() {
    const std::string report = metric("A", 1, "5.000us") + counter("c", 4);
    const auto profile =
        loadBytes(dump(7, report) + dump(8, report) + "[MetricsData; step=9]\n" + metric("A", 2, "6.000us"));
    QVERIFY(warnsOf(*profile, "last dump is cut short") && profile->report.counters.size() == 1);
    // The first holds the work of eight steps.
    QCOMPARE(stepsOf(*profile, "c"), std::vector<double>{0});
  }

  void aCutValueIsNoValue() {
    const std::string text = metric("A", 1, "1234.00");
    for (const size_t lost : {3, 6, 8}) {
      const auto profile = loadBytes(text.substr(0, text.size() - lost));
      QVERIFY(!named(*profile, "A").valueAt(99) && !profile->warnings.empty());
    }
  }

  void logLinesAndNotebookQuotesChangeNothing() {
    const auto log = loadBytes(metric("A", 1, "1.00") + "val acc 99%=76.1\nBest Metric: 0.93\n");
    QVERIFY(named(*log, "A").valueAt(99) == 1 && log->warnings.empty());
    const auto notebook = loadBytes("{\"cells\": [\n \"Counter: c\\n\",\n \"  Value: 7\\n\"\n]}\n");
    QCOMPARE(notebook->report.counters[0].value, 7);
  }

  void aPartialLastReportDoesNotReplaceAWholeOne() {
    const auto profile = loadBytes(metric("A", 2, "1.00") + counter("c", 4) + metric("A", 3, "2.00") + "\nKilled\n");
    QVERIFY(profile->report.counters.size() == 1 && warnsOf(*profile, "cut short"));
    const auto cleared = loadBytes(dump(0, metric("A", 2, "1.00") + counter("c", 4)) + "[MetricsData; step=1]\n" +
                                   metric("A", 1, "1.00"));
    QVERIFY(cleared->report.counters.empty() && cleared->warnings.empty());
  }

  void reportsWithoutHeadersAreToldApartByARepeatedName() {
    const auto profile = loadBytes(metric("B", 1, "1.00") + counter("c", 1) + "step 2\n" + metric("A", 1, "1.00") +
                                   metric("B", 2, "3.00") + counter("c", 5));
    QCOMPARE(stepsOf(*profile, "B"), (std::vector<double>{1, 2}));
    QCOMPARE(profile->report.distributions.size(), 2U);
  }

  void messagesHoldMillisecondsAndRepeatNames() {
    for (const char* file : {"xrt_synthetic.pb", "xrt_synthetic.pbtxt"}) {
      const auto profile = loadOne(dataPath(file));
      const Distribution& release = named(*profile, "/tensorflow/xrt/ops/release_allocation");
      QCOMPARE(std::pair(std::round(release.accumulator->value), std::round(*release.valueAt(50))),
               std::pair(318144372.0, 665920.0));
      QCOMPARE(named(*profile, "/tensorflow/xrt/executor/program_memory_evict").accumulator->value, 147175517);
      const std::vector<Counter>& counters = profile->report.counters;
      QVERIFY(counters.size() == 4 && counters[0].value == 0 && counters[1].value == 19165 &&
              profile->warnings.empty());
      const std::string whole = readFile(dataPath(file));
      const auto cut = loadBytes(whole.substr(0, whole.size() - 60));
      QVERIFY(warnsOf(*cut, "cut short") &&
              cut->report.distributions.size() == profile->report.distributions.size() - 1);
    }
  }
};

QTEST_APPLESS_MAIN(XrtTest)
#include "xrt_test.moc"
