#include <absl/numeric/int128.h>

#include <QTest>
#include <random>

#include "model/analysis/ops/slice_details.h"
#include "model/analysis/series/series_levels.h"
#include "model/import/iree/clock_fit.h"
#include "model/text/names.h"
#include "model/text/strings.h"
#include "tests/support/bundle.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

constexpr uint64_t kPrivate = uint64_t{1} << 63;

BundleRecord memoryEvent(uint32_t type, uint64_t allocation, uint64_t bytes, uint32_t flags = 0) {
  return BundleRecord(160).u32(4, type).u32(8, flags).u64(24, 100).u64(32, allocation).u64(104, bytes);
}

std::vector<double> valuesOf(const Profile& profile, std::string_view name) {
  std::vector<double> values;
  for (const Sample& sample : seriesNamed(profile, name).samples) values.push_back(sample.value);
  return values;
}

}  // namespace

class IreeTest : public QObject {
  Q_OBJECT

 private slots:
  void theUsersFunctionDoesNotDecideTheClass() {
    const std::string name = "attention$async_dispatch_3_elementwise_transpose_64x4x32_f32";
    const auto profile =
        loadBytes(Bundle().function(0, name).chunk("host-execution-events", {Bundle::hostDispatch(0, 5, 9)}).finish());
    QCOMPARE(profile->opOf(0).opClass, OpClass::Elementwise);
    QCOMPARE(profile->opOf(0).origin().shape, "64x4x32");
    QCOMPARE(shortName(name), "elementwise_transpose_64x4x32_f32 #3");
  }

  void laterSessionsKeepTheirOwnSubmissions() {
    const auto profile = loadOne(dataPath("cpu_multi_session.ireeprof.gz"));
    // Ids start again in each session, so a wrong join would reach across them.
    const auto sessionOf = [&](SliceId slice) {
      const SliceRange sessions = profile->tracks[0].slices;
      SliceId session = sessions.begin;
      while (profile->slices.end(session) < profile->slices.start[slice]) ++session;
      return session;
    };
    QCOMPARE(profile->tracks[0].slices.size(), 3U);
    QVERIFY(profile->launches.size() > 100);
    for (const Edge launch : profile->launches) QCOMPARE(sessionOf(launch.from), sessionOf(launch.to));
  }

  void sessionsOfOneNumberAreToldApartByDevice() {
    const auto profile = loadOne(dataPath("cpu_two_devices.ireeprof.gz"));
    QCOMPARE(profile->groups[0].name + ", " + profile->groups[1].name, "Device 0 (local-task), Device 1 (local-sync)");
    QVERIFY(profile->warnings.empty());
    QVERIFY(!profile->launches.empty());
    const auto groupOf = [&](SliceId slice) { return profile->tracks[profile->trackOf(slice)].group; };
    for (const Edge launch : profile->launches) QCOMPARE(groupOf(launch.from), groupOf(launch.to));
    // The second device never reports a free.
    QVERIFY(std::ranges::is_sorted(profile->series.back().samples, {}, &Sample::value));
  }

  void hostSpansOverlapInAnyOrderWithoutNesting() {
    const auto profile = loadBytes(
        Bundle()
            .chunk("host-execution-events", {Bundle::hostDispatch(1, 20, 30), Bundle::hostDispatch(0, 10, 50)})
            .function(0, "a")
            .function(1, "b")
            .finish());
    QCOMPARE(rowNamed(*profile, "a").selfNs, 40);
    QCOMPARE(profile->tracks[0].rows.size(), 2U);
  }

  void ticksGoOnTheHostClockBesideTheirSubmission() {
    constexpr uint64_t kHostNs = (uint64_t{1} << 60) + 1;  // Beyond what a double holds exactly.
    const BundleRecord submit = BundleRecord(104).u32(4, 3).u64(24, kHostNs - 107).u64(32, 7).u64(96, kHostNs - 102);
    // The dispatch starts before the first clock record, and its record is longer than today's.
    const auto profile = loadBytes(Bundle()
                                       .function(0, "k")
                                       .clocks(kHostNs)
                                       .chunk("dispatch-events", {Bundle::dispatch(0, 990, 1013, 7).tail("1234567"),
                                                                  Bundle::dispatch(0, 1013, 1014, 7)})
                                       .chunk("queue-events", {submit})
                                       .chunk("of-the-future", {BundleRecord(9)})
                                       .finish());
    const SliceId kernel = sliceNamed(*profile, "k");
    QCOMPARE(profile->slices.range(kernel), (TimeRange{7, 237}));
    QCOMPARE(rowNamed(*profile, "k").count, 2);
    QCOMPARE(rowNamed(*profile, "wait for dependencies").totalNs, 5);
    QCOMPARE(profile->opOf(profile->launchOf(kernel)).name, "submit execute");
    QCOMPARE(detailsOf(*profile, kernel).arguments[0], (Property{"workgroups", "8×2×1"}));
    QVERIFY(profile->warnings.empty());
  }

  void ticksAreScaledExactlyAtEveryMagnitude() {
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
    const auto any = [&] {
      const uint64_t bits = random();
      return std::max<uint64_t>(bits >> (random() % 64), 1);
    };
    for (int round = 0; round < 200'000; ++round) {
      const std::array values = {any(), any(), any()};
      const auto [ns, ticks, asked] = values;
      const absl::uint128 exact = ((absl::uint128(asked) * ns) + (ticks / 2)) / ticks;
      QCOMPARE(iree::TickRate(ns, ticks).nsIn(asked),
               exact <= kMostTicks ? static_cast<Ticks>(exact) : iree::TickRate::kTooLong);
    }
  }

  void thousandsOfFunctionsKeepTheirOwnRuns() {
    constexpr uint32_t kFunctions = 5000;
    Bundle bundle;
    std::vector<BundleRecord> runs;
    runs.reserve(size_t{2} * kFunctions);
    for (uint32_t function = 0; function < kFunctions; ++function) bundle.function(function, std::to_string(function));
    for (uint64_t run = 0; run < uint64_t{2} * kFunctions; ++run)
      runs.push_back(Bundle::dispatch(static_cast<uint32_t>(run % kFunctions), 1000 + run, 1001 + run));
    const auto profile = loadBytes(bundle.clocks(5000).chunk("dispatch-events", runs).finish());
    QCOMPARE(profile->slices.size(), runs.size());
    for (SliceId run = 0; run < runs.size(); ++run) QCOMPARE(profile->opOf(run).name, std::to_string(run % kFunctions));
  }

  void withoutAClockFitRunsAreListedInTicks() {
    constexpr uint32_t kUnaligned = 1 << 4;
    const auto profile =
        loadBytes(Bundle()
                      .function(0, "k")
                      .clocks(5000, kUnaligned)
                      .chunk("dispatch-events", {Bundle::dispatch(0, 1000, 1030), Bundle::dispatch(0, 1040, 1050),
                                                 Bundle::dispatch(0, 0, 9)})
                      .finish());
    QVERIFY(!profile->hasTimeline());
    QVERIFY(warnsOf(*profile, "no clock fit"));
    QVERIFY(warnsOf(*profile, "1 span without a valid"));
    QCOMPARE(std::pair(rowNamed(*profile, "k").count, rowNamed(*profile, "k").section),
             std::pair(int64_t{3}, Section::Untimed));
    QCOMPARE(measureOf(*profile, "k", "Ticks"), 20);
  }

  void aCutOrDamagedBundleKeepsItsWholeFrames() {
    Bundle bundle;
    bundle.function(0, "a").chunk("host-execution-events", {Bundle::hostDispatch(0, 10, 20)});
    const std::string whole = Bundle(bundle).chunk("host-execution-events", {Bundle::hostDispatch(0, 30, 40)}).finish();
    const auto cut = loadBytes(whole.substr(0, whole.size() - 200));
    QCOMPARE(cut->slices.size(), 1U);
    QVERIFY(warnsOf(*cut, "cut short at byte"));
    QCOMPARE(loadBytes(whole + whole.substr(24))->slices.size(), 2U);
    QVERIFY(warnsOf(*loadBytes(bundle.chunk("host-execution-events", {BundleRecord(152).u32(0, 8)}).finish()),
                    "damaged records"));
    for (size_t size = 1; size < whole.size(); ++size) {
      const LoadResult result = load(writeFile("cut", whole.substr(0, size)));
      QVERIFY(result.failures.size() == 1 || !result.profiles[0]->warnings.empty());
    }
    QVERIFY(contains(load(writeFile("next", std::string(whole).replace(4, 1, "\2"))).failures[0].cause, "version 2"));
  }

  void balancesAreApartAndStopAtZero() {
    constexpr uint32_t kHolds = 1 << 3;
    const auto profile =
        loadBytes(Bundle()
                      .chunk("memory-events", {memoryEvent(10, 9, 70), memoryEvent(9, 1, 30), memoryEvent(3, 2, 500),
                                               memoryEvent(3, 3, 100, kHolds), memoryEvent(3, 4, 8, kHolds),
                                               memoryEvent(4, 3, 100), memoryEvent(5, 4, 8), memoryEvent(5, 3, 100)})
                      .finish());
    QCOMPARE(valuesOf(*profile, "memory.buffer"), (std::vector<double>{0, 30}));
    QCOMPARE(valuesOf(*profile, "memory.pool_reserved"), (std::vector<double>{100, 108, 100, 0}));
    QCOMPARE(valuesOf(*profile, "memory.pool_materialized"), (std::vector<double>{100, 0}));
  }

  void theDescriptorDecidesAndBuiltInsFillIn() {
    const auto profile = loadBytes(
        Bundle()
            .chunk("device-metric-samples",
                   {Bundle::metrics(1, 100, {{1, 7}, {3, uint64_t(-500)}, {kPrivate, std::bit_cast<uint64_t>(1.5)}}),
                    Bundle::metrics(2, 100, {{kPrivate, kPrivate + 1}, {kPrivate + 5, 4}})})
            .descriptor(1, 1, "mine", 1, 2, 4, 99)
            .descriptor(1, kPrivate, "ipc", 0, 3, 2, 1)
            .descriptor(2, kPrivate, "flags", 9, 2, 5, 1)
            .descriptor(2, 6, "unsampled", 7, 2, 1, 6)
            .finish());
    const Series& mine = seriesNamed(*profile, "mine");
    QCOMPARE(std::tuple(mine.unit, mine.semantic, mine.plotHint),
             std::tuple(Unit::Count, Semantic::Delta, PlotHint::None));
    QCOMPARE(valuesOf(*profile, "temperature.edge"), std::vector{-500.0});
    QCOMPARE(valuesOf(*profile, "ipc"), std::vector{1.5});
    QCOMPARE(seriesNamed(*profile, "flags").codes, std::vector{kPrivate + 1});
    QCOMPARE(profile->series.size(), 5U);
    QVERIFY(warnsOf(*profile, "how to read 1 metric"));
  }

  void aMissingValueIsAGap() {
    const auto profile = loadBytes(
        Bundle()
            .chunk("device-metric-samples", {Bundle::metrics(1, 100, {{6, 7}}), Bundle::metrics(1, 200, {{1, 1}}),
                                             Bundle::metrics(1, 300, {{6, 9}})})
            .finish());
    const Series& power = seriesNamed(*profile, "power.socket");
    QCOMPARE(power.samples.size(), 2U);
    QVERIFY(sampleAt(power, 99) != nullptr);
    QCOMPARE(sampleAt(power, 150), nullptr);
    QCOMPARE(sampleAt(power, 200)->value, 9);
    QVERIFY(!SeriesLevels(power).draw(power, {profile->range(), 20})[15].valid());
  }

  void countersFollowTheScope() {
    const auto profile = loadOne(samplePath("iree-gpu-synthetic.ireeprof.gz"));
    const std::string attention = "prefill$async_dispatch_4_attention_4x32x2048x128xf16_generic";
    QVERIFY(measureOf(*profile, attention, "MEM_READ_BYTES", {TimeRange{0, profile->duration / 5}}) !=
            measureOf(*profile, attention, "MEM_READ_BYTES"));
  }
};

QTEST_APPLESS_MAIN(IreeTest)
#include "iree_test.moc"
