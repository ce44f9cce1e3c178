#include <fmt/format.h>

#include <QTest>
#include <bitset>
#include <random>
#include <set>

#include "model/analysis/summary/summary.h"
#include "model/analysis/timeline/row_levels.h"
#include "model/base/cancellation.h"
#include "model/derive/derive.h"
#include "model/import/chrome/chrome_importer.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

constexpr uint32_t kSeeds = 40;

struct MadeCall {
  std::string name;
  int start;
  int length;
  int thread;
};

// Calls that nest properly, on a few threads. No two have the same range, so their order cannot decide their nesting.
std::vector<MadeCall> randomCalls(std::mt19937& random, int span = 4000) {
  // Names that look like the end of one event and the start of the next.
  static const std::array<std::string, 5> kNames = {"a", "b", R"(x\"}, {\"ph\": \"X\", \"name\": \"y)", "}, {",
                                                    R"(\\)"};
  std::vector<MadeCall> calls;
  const std::function<void(int, int, int)> fill = [&](int from, int to, int thread) {
    while (to - from > 3) {
      const int start = from + 1 + static_cast<int>(random() % 3);
      const int length = 1 + static_cast<int>(random() % static_cast<uint32_t>(std::min(to - start, 200)));
      calls.push_back({kNames[random() % kNames.size()], start, length, thread});
      if (random() % 2 == 0) fill(start, start + length, thread);
      from = start + length;
    }
  };
  for (int thread = 0; thread < 3; ++thread) fill(0, span, thread);
  return calls;
}

// In a random layout, with arguments that hold lists of what look like events.
std::string jsonOf(const std::vector<MadeCall>& calls, std::mt19937& random) {
  const std::array<const char*, 4> spaces = {"", " ", "\n  ", "\r\n\t"};
  std::string text = R"({"traceEvents": [)";
  for (const MadeCall& call : calls) {
    const char* more =
        random() % 4 == 0 ? R"("args": {"inner": [{"ph": "X", "ts": 1}, {"ph": "X", "ts": 2, "dur": 3}]})" : "";
    text += fmt::format("{}{}{}{}", &call == calls.data() ? "" : ",", spaces[random() % 4],
                        slice(call.name, call.start, call.length, "cpu_op", call.thread, more), spaces[random() % 4]);
  }
  return text + "]}";
}

using Flat = std::tuple<std::string, std::string, Ticks, Ticks, Ticks>;

std::vector<Flat> flattened(const Profile& profile) {
  std::vector<Flat> all;
  all.reserve(profile.slices.size());
  for (SliceId id = 0; id < profile.slices.size(); ++id) {
    all.emplace_back(profile.tracks[profile.trackOf(id)].name, profile.opOf(id).name, profile.slices.start[id],
                     profile.slices.length[id], profile.slices.self[id]);
  }
  std::ranges::sort(all);
  return all;
}

Profile readSplit(const std::string& path, size_t chunkBytes, const char* threads) {
  qputenv("OPSCOPE_THREADS", threads);
  Progress progress;
  ImportTarget target(false);
  if (!chrome::readInChunks(*Input::open(path, progress).value(), target, chunkBytes).ok())
    throw std::runtime_error("unread");
  Profile profile = std::move(target.builder()).finish(progress).value();
  derive(profile);
  return profile;
}

}  // namespace

class PropertiesTest : public QObject {
  Q_OBJECT

 private slots:
  void cleanup() { qunsetenv("OPSCOPE_THREADS"); }

  void anySplitGivesWhatOneThreadReads() {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      std::mt19937 random(seed);
      const std::vector<MadeCall> calls = randomCalls(random);
      const std::string path = writeFile("split", jsonOf(calls, random));
      const Profile whole = readSplit(path, 1 << 20, "1");
      const Profile split = readSplit(path, 16 + (random() % 700), "4");
      QCOMPARE(whole.slices.size(), calls.size());
      QCOMPARE(flattened(split), flattened(whole));
      QVERIFY(split.warnings.empty());
    }
  }

  void statisticsDoNotDependOnTheThreads() {
    std::mt19937 random(kSeeds);  // NOLINT(bugprone-random-generator-seed)
    const auto profile = loadBytes(jsonOf(randomCalls(random, 1'500'000), random));
    QVERIFY(profile->slices.size() > 200'000);
    const auto figures = [&](const char* threads) {
      qputenv("OPSCOPE_THREADS", threads);
      std::string text;
      for (const OpRow& row :
           opStatistics(*profile, {TimeRange{12'345, profile->duration - 54'321}}, {{Section::HostOps}}))
        text += fmt::format("{} {} {} {} {} {}\n", row.name, row.count, row.selfNs, row.totalNs, row.spread->p99Ns,
                            row.spread->deviationNs);
      return text;
    };
    QCOMPARE(figures("5"), figures("1"));
  }

  void selfTimesAddUpToTheTimeCoveredInAnyRange() {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      std::mt19937 random(seed);
      const auto profile = loadBytes(jsonOf(randomCalls(random), random));
      const auto from = static_cast<Ticks>(random() % 3000) * 1000;
      const TimeRange range{from, from + (static_cast<Ticks>(1 + (random() % 900)) * 1000)};
      std::set<std::pair<TrackId, Ticks>> covered;
      for (SliceId id = 0; id < profile->slices.size(); ++id) {
        const TimeRange part = profile->slices.range(id).clippedTo(range);
        for (Ticks time = part.begin; time < part.end; time += 1000) covered.emplace(profile->trackOf(id), time);
      }
      QCOMPARE(summarise(*profile, {range}).breakdown.selfNs, static_cast<double>(covered.size() * 1000));
    }
  }

  void theOrderOfEventsDoesNotMatter() {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      std::mt19937 random(seed);
      std::vector<MadeCall> calls = randomCalls(random);
      const auto inOrder = flattened(*loadBytes(jsonOf(calls, random)));
      std::ranges::shuffle(calls, random);
      QVERIFY(flattened(*loadBytes(jsonOf(calls, random))) == inOrder);
    }
  }

  void aCutFileGivesTheEventsBeforeTheCut() {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      std::mt19937 random(seed);
      std::vector<MadeCall> calls = randomCalls(random);
      const std::string text = jsonOf(calls, random);
      const auto cut = loadBytes(text.substr(0, 400 + (random() % (text.size() - 403))));
      QVERIFY(warnsOf(*cut, "cut short"));
      QVERIFY(cut->slices.size() <= calls.size());
      calls.resize(cut->slices.size());
      QVERIFY(flattened(*cut) == flattened(*loadBytes(jsonOf(calls, random))));
    }
  }

  void summaryLevelsAgreeWithBruteForce() {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      std::mt19937 random(seed);
      const auto profile = loadBytes(jsonOf(randomCalls(random, 60'000), random));
      const SliceRange row = profile->tracks[0].rows[seed % 2];
      const PixelScale scale{profile->range(), 5 + static_cast<int>(random() % 900)};
      RowPicture picture;
      picture.reset(scale.pixels);
      RowLevels(profile->slices, row).draw(profile->slices, scale, picture);
      double narrow = 0;
      std::vector<SliceId> wide;
      for (SliceId id = row.begin; id < row.end; ++id) {
        const double width = static_cast<double>(profile->slices.length[id]) * scale.pixelsPerTick();
        if (width >= RowPicture::kWidePixels) wide.push_back(id);
        narrow += width >= RowPicture::kWidePixels ? 0 : width;
      }
      for (const RowPicture::Pixel& pixel : picture.pixels) narrow -= pixel.busy;
      QCOMPARE(picture.wide, wide);
      QVERIFY(std::abs(narrow) < 0.01);
    }
  }

  void intervalsAgreeWithBruteForce() {
    for (uint32_t seed = 0; seed < 10 * kSeeds; ++seed) {
      std::mt19937 random(seed);
      std::array<std::bitset<256>, 2> bits;
      std::array<IntervalUnion, 2> unions;
      for (size_t side = 0; side < 2; ++side) {
        std::vector<TimeRange> ranges(random() % 40);
        for (TimeRange& range : ranges) {
          range.begin = static_cast<Ticks>(random() % 240);
          range.end = range.begin + static_cast<Ticks>(random() % 12);
          for (Ticks time = range.begin; time < range.end; ++time) bits[side].set(static_cast<size_t>(time));
        }
        unions[side] = IntervalUnion(ranges);
      }
      const auto lengthOf = [](const std::bitset<256>& set) { return static_cast<Ticks>(set.count()); };
      QCOMPARE(unions[0].with(unions[1]).length(), lengthOf(bits[0] | bits[1]));
      QCOMPARE(unions[0].intersection(unions[1]).length(), lengthOf(bits[0] & bits[1]));
      QCOMPARE(unions[0].without(unions[1]).length(), lengthOf(bits[0] & ~bits[1]));
      QCOMPARE(unions[0].lengthWithin({100, 256}), lengthOf(bits[0] >> 100));
    }
  }

  void aCancelledAnalysisStops() {
    const auto profile = loadBytes(smallGpuTrace());
    const std::atomic<bool> cancelled = true;
    const CancellationScope scope(&cancelled);
    QVERIFY_THROWS_EXCEPTION(Cancelled, summarise(*profile));
  }
};

QTEST_APPLESS_MAIN(PropertiesTest)
#include "properties_test.moc"
