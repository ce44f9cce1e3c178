#include <fmt/format.h>

#include <QTest>

#include "model/analysis/device/idle.h"
#include "model/analysis/summary/summary.h"
#include "tests/support/bundle.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::optional<Finding> findingOf(const Profile& profile, std::string_view id) {
  const std::vector<Finding> findings = summarise(profile).findings;
  const auto found = std::ranges::find(findings, id, &Finding::id);
  return found == findings.end() ? std::nullopt : std::optional(*found);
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

}  // namespace

class FindingsTest : public QObject {
  Q_OBJECT

 private slots:
  void idleTimeIsSplitByCause() {
    const auto profile = loadOne(casePath("findings/idle-causes.json"));
    const IdleTimes causes = summarise(*profile).idle.value();
    QCOMPARE(causes.gapNs, 5000);
    QCOMPARE(causes.hostNs, 100'000);
    QCOMPARE(causes.syncNs, 50'000);
    QCOMPARE(findingOf(*profile, "device-idle").value().evidence.range, (TimeRange{200'000, 300'000}));
  }

  void anOutliersEvidenceIsItsStep() {
    const auto profile = loadOne(casePath("steps/warm-up-outlier-stub.json"));
    QCOMPARE(findingOf(*profile, "outlier-step").value().evidence.step, &profile->steps[3]);
  }

  void aFallingClockUnderLoadIsThrottlingAndARisingOneIsNot() {
    const auto profile = clocked({500, 1000, 2000, 2000, 1500, 1500, 1500, 2000}, true);
    QCOMPARE(summarise(*profile).throttling[0].times.ranges(), (std::vector<TimeRange>{{4000, 7000}}));
    QCOMPARE(findingOf(*profile, "throttle").value().costNs, 750);
    QVERIFY(!findingOf(*clocked({500, 800, 1200, 1600, 2000, 2000}, true), "throttle"));
    QVERIFY(!findingOf(*clocked({2000, 2000, 1500, 900, 500, 500}, false), "throttle"));
    QVERIFY(findingOf(*clocked({2000, 2000, 2000}, true, 4), "throttle"));
  }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
