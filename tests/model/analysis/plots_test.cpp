#include "model/analysis/series/plots.h"

#include <QTest>

#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

class PlotsTest : public QObject {
  Q_OBJECT

  const PlottedSeries& named(std::string_view label) const {
    return test::named(series_, label, &PlottedSeries::label);
  }
  Plot plotOf(std::string_view pattern) const { return plotsOf(series_, *Query::ofPattern(pattern)).at(0); }

  std::shared_ptr<const Profile> profile_ = loadOne(samplePath("iree-gpu-synthetic.ireeprof.gz"));
  std::vector<PlottedSeries> series_ = plottedSeriesOf(*profile_);

 private slots:
  void eachSeriesIsInOnePlotOfItsHintAndUnit() {
    size_t count = 0;
    for (const Plot& plot : plotsOf(series_, {})) {
      for (const auto* members : {&plot.curves, &plot.capacities, &plot.lanes}) {
        for (const size_t index : *members) QCOMPARE(profile_->series[index].unit, plot.unit);
        count += members->size();
      }
    }
    QCOMPARE(count, profile_->series.size());
    QCOMPARE(plotOf("^temp.*(edge|memory)$").curves.size(), 2U);
    QVERIFY(!Query::ofPattern("(").ok());
  }

  void theHintPicksTheAxis() {
    QCOMPARE(axisOf(plotOf("activity.memory"), series_, true).high, 100'000);
    QCOMPARE(axisOf(plotOf("temperature.edge"), series_, true).low, 34'800);
    QCOMPARE(axisOf(plotOf("memory.local"), series_, true).high, 51'539'607'552);
    QCOMPARE(plotOf("memory.local").capacities.size(), 1U);
  }

  void theUnitPicksTheScale() {
    QCOMPARE(formatValue(99'771, Unit::Millipercent), "99.8%");
    QCOMPARE(formatValue(-546, Unit::MillidegreesCelsius), "-0.546\u00A0°C");
    QCOMPARE(formatValue(489'695'000, Unit::Microwatts), "490\u00A0W");
    QCOMPARE(formatValue(2.09e9, Unit::Hertz), "2.09\u00A0GHz");
  }

  void theSemanticPicksTheDrawing() {
    using enum PlottedSeries::Drawing;
    QCOMPARE(named("memory.page_faults").drawing, Bars);
    QCOMPARE(std::pair(named("performance.tier").drawing, named("performance.tier").bands.size()),
             std::pair(States, size_t{4}));
    QCOMPARE(std::pair(named("board.alert.flags").drawing, named("board.alert.flags").bands.back().code),
             std::pair(Bits, uint64_t{63}));
    QCOMPARE(named("board.alert.flags").bands.size(), 3U);
    QCOMPARE(named("energy.socket").values(false).levels.extremes().high, 1237948068551 - 1234567096000);
    QCOMPARE(named("energy.socket").values(true).series.unit, Unit::Microwatts);
  }

  void aTotalThatFallsHasNoRateThere() {
    const Series total{.semantic = Semantic::Cumulative,
                       .samples = {{0, 50}, {1'000'000'000, 70}, {2'000'000'000, 5}, {2'500'000'000, 10}}};
    const PlottedSeries plotted(*profile_, total);
    const Series& rate = plotted.values(true).series;
    QCOMPARE(sampleAt(rate, 1)->value, 20);
    QCOMPARE(sampleAt(rate, 1'500'000'000), nullptr);
    QCOMPARE(sampleAt(rate, 2'100'000'000)->value, 10);
    QCOMPARE(plotted.values(false).series.samples.back().value, 25);
  }
};

QTEST_APPLESS_MAIN(PlotsTest)
#include "plots_test.moc"
