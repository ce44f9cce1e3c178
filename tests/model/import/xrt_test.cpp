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
    QVERIFY(!xrt::parseValue("01m03s"));
    QVERIFY(!xrt::parseValue("x1us"));
  }

  void aMetricKeepsItsSpellingAndRateAndACounterItsRole() {
    const auto profile = loadOne(casePath("xrt/wrapped-percentiles.txt"));
    const Distribution& a = named(profile->report.distributions, "A");
    QCOMPARE(a.accumulator.value().spelling, "002ms734.567us");
    QCOMPARE(a.samplesPerSecond, 1000);
    QCOMPARE(named(profile->report.counters, "aten::nonzero").role, Counter::Role::Fallback);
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

  void aCutValueIsNoValue() {
    const std::string text = metric("A", 1, "1234.00");
    for (const size_t lost : {3, 6, 8}) {
      const auto profile = loadBytes(text.substr(0, text.size() - lost));
      QVERIFY(!named(profile->report.distributions, "A").valueAt(99));
      QVERIFY(!profile->warnings.empty());
    }
  }

  void messagesKeepTheirOrderAndSurviveACut() {
    for (const char* file : {"xrt_synthetic.pb", "xrt_synthetic.pbtxt"}) {
      const auto profile = loadOne(dataPath(file));
      const std::vector<Counter>& counters = profile->report.counters;
      QCOMPARE(counters.size(), 4U);
      QCOMPARE(counters[0].value, 0);
      QCOMPARE(counters[1].value, 19165);
      const std::string whole = readFile(dataPath(file));
      const auto cut = loadBytes(whole.substr(0, whole.size() - 60));
      QVERIFY(warnsOf(*cut, "cut short"));
      QCOMPARE(cut->report.distributions.size(), profile->report.distributions.size() - 1);
    }
  }
};

QTEST_APPLESS_MAIN(XrtTest)
#include "xrt_test.moc"
