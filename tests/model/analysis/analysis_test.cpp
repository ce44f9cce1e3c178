#include <QTest>
#include <cmath>
#include <random>

#include "model/analysis/ops/histogram.h"
#include "model/analysis/query/slice_set.h"
#include "model/analysis/summary/summary.h"
#include "model/analysis/timeline/timeline_index.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

class AnalysisTest : public QObject {
  Q_OBJECT

 private slots:
  void spreadIsByNearestRank() {
    std::vector<Ticks> lengths(200);
    std::iota(lengths.rbegin(), lengths.rend(), 1);
    const Spread spread = spreadOf(lengths, {});
    QCOMPARE(std::tuple(spread.minNs, spread.meanNs, spread.p50Ns, spread.p99Ns, spread.maxNs),
             std::tuple(1, 100.5, 100, 198, 200));
    QCOMPARE(spread.deviationNs, std::sqrt(((200.0 * 200) - 1) / 12));
  }

  void selfTimesOfAdjoiningRangesAddUp() {
    const auto profile = loadOne(samplePath("pytorch-transformer.json.gz"));
    double parts = 0;
    for (Ticks part = 0; part < 7; ++part) {
      parts += summarise(*profile, {TimeRange{profile->duration * part / 7, profile->duration * (part + 1) / 7}})
                   .breakdown.selfNs;
    }
    QCOMPARE(parts, summarise(*profile).breakdown.selfNs);
  }

  void queriesCombineTheirTerms() {
    const auto profile = loadBytes(smallGpuTrace());
    const std::vector<std::pair<const char*, size_t>> cases = {{"ATEN::", 4},
                                                               {"/^aten::(mm| x)$/", 2},
                                                               {"class:matmul side:device", 2},
                                                               {"track:\"stream 7\" dur>150us", 1},
                                                               {"cat:kernel dur>=150us", 2},
                                                               {"dur<50us", 4},
                                                               {"is:remat", 0}};
    for (const auto& [text, hits] : cases) QVERIFY2(search(*profile, queryOf(text)).size() == hits, text);
    for (const char* bad : {"class:nope", "dur>3", "/(/"}) QVERIFY2(!Query::parse(bad).ok(), bad);
  }

  void hitsAreSummedBySideAndOnlyOnce() {
    const auto profile = loadBytes(R"([
      {"ph": "X", "cat": "cpu_op", "name": "mm_outer", "pid": 1, "tid": 1, "ts": 0, "dur": 10},
      {"ph": "X", "cat": "cpu_op", "name": "between", "pid": 1, "tid": 1, "ts": 1, "dur": 8},
      {"ph": "X", "cat": "cpu_op", "name": "mm_inner", "pid": 1, "tid": 1, "ts": 2, "dur": 6},
      {"ph": "X", "cat": "gpu_user_annotation", "name": "mm_span", "pid": 0, "tid": 7, "ts": 20, "dur": 500},
      {"ph": "X", "cat": "kernel", "name": "mm_kernel", "pid": 0, "tid": 7, "ts": 30, "dur": 200}])");
    const HitTotals all = search(*profile, queryOf("mm_")).totals();
    QCOMPARE(all.hostNs, 10'000);
    QCOMPARE(all.deviceNs, 200'000);
    const HitTotals span = search(*profile, queryOf("mm_span")).totals();
    QCOMPARE(span.hostNs, std::nullopt);
    QCOMPARE(span.deviceNs, 500'000);
  }

  void hitsAreSteppedThroughInTimeOrder() {
    const auto profile = loadBytes(smallGpuTrace());
    const SliceSet hits = search(*profile, queryOf("class:matmul"));
    const SliceId first = hits.firstFrom(*profile, 0);
    SliceId hit = first;
    for (size_t rank = 0; rank < 4; ++rank, hit = hits.next(*profile, hit, true))
      QCOMPARE(hits.rankOf(*profile, hit), rank);
    QCOMPARE(hit, first);
    QCOMPARE(profile->slices.start[hits.next(*profile, first, false)], 600'000);
  }

  void histogramsGoLogarithmicForAWideSpread() {
    const auto profile = loadEvents({slice("a", 0, 1), slice("a", 2, 1), slice("a", 4, 1000)});
    const std::vector<SliceId> calls = {0, 1, 2};
    const Histogram histogram = histogramOf(*profile, calls);
    QVERIFY(histogram.logarithmic);
    QCOMPARE(std::pair(histogram.counts.front(), histogram.counts.back()), (std::pair<int64_t, int64_t>(2, 1)));
    QCOMPARE(callsInBins(*profile, calls, histogram, 1, histogram.counts.size()), std::vector<SliceId>{2});
  }

  void summaryLevelsKeepBusyTimeAndSpikes() {
    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    std::vector<std::string> events;
    double busyNs = 0;
    for (int index = 0; index < 20'000; ++index) {
      const auto length = static_cast<double>(1 + (random() % 9));
      events.push_back(slice("a", index * 10, length));
      events.push_back(R"({"ph": "C", "name": "c", "ts": )" + std::to_string(index * 10) + R"(, "args": {"v": )" +
                       (index == 12'345 ? "99}}" : "1}}"));
      busyNs += length * 1000;
    }
    const auto profile = loadEvents(events);
    const TimelineIndex index(*profile);
    const PixelScale scale{profile->range(), 100};
    RowPicture picture;
    picture.reset(scale.pixels);
    index.tracks[0].rows[0].draw(profile->slices, scale, picture);
    double busyPixels = 0;
    for (const RowPicture::Pixel& pixel : picture.pixels) busyPixels += pixel.busy;
    QVERIFY(std::abs(busyPixels - (busyNs * scale.pixelsPerTick())) < 0.01);
    const auto columns = index.series[0].values(false).levels.draw(profile->series[0], scale);
    QCOMPARE(columns[61].high, 99);
    QCOMPARE(std::ranges::count(columns, 1, &ValueRange::high), 99);
  }

  void concurrentSpansGetRowsThatNeverOverlap() {
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    std::vector<std::string> events(3000);
    for (std::string& one : events)
      one = slice("a", static_cast<double>(random() % 5000), static_cast<double>(random() % 900));
    const auto profile = loadEvents(events);
    QVERIFY(profile->tracks[0].rows.size() > 128);
    for (const SliceRange row : profile->tracks[0].rows) {
      for (SliceId id = row.begin + 1; id < row.end; ++id)
        QVERIFY(profile->slices.end(id - 1) <= profile->slices.start[id]);
    }
    QVERIFY(std::ranges::min(profile->slices.self) >= 0);
  }
};

QTEST_APPLESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
