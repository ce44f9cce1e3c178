#include <fmt/format.h>

#include <QTest>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "model/export/chrome_writer.h"
#include "model/import/chrome/converted.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string converted(const Profile& profile) {
  std::string text;
  if (!chrome::writeTrace(profile, [&](std::string_view piece) { text += piece; }).ok()) return "refused";
  return text;
}

// As Perfetto reads it, which rounds starts and lengths one by one.
int crossingsIn(const std::string& text) {
  std::map<int, std::vector<std::pair<int64_t, int64_t>>> threads;
  const nlohmann::json trace = nlohmann::json::parse(text);
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["ph"] == "X")
      threads[event["tid"]].emplace_back(std::llround(event["ts"].get<double>() * 1000),
                                         -std::llround(event["dur"].get<double>() * 1000));
  }
  int crossings = 0;
  for (auto& [thread, slices] : threads) {
    std::ranges::sort(slices);
    std::vector<int64_t> ends;
    for (const auto& [start, lessLength] : slices) {
      while (!ends.empty() && ends.back() <= start) ends.pop_back();
      crossings += !ends.empty() && ends.back() < start - lessLength ? 1 : 0;
      ends.push_back(start - lessLength);
    }
  }
  return crossings;
}

}  // namespace

class ConvertTest : public QObject {
  Q_OBJECT

 private slots:
  void whatIsWrittenNestsAndReadsBackTheSame() {
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
    for (int turn = 0; turn < 40; ++turn) {
      std::string text = std::string(chrome::kPicosecondsHead) + R"("traceEvents": [)";
      for (int index = 0; index < (turn == 0 ? 3000 : 60); ++index)
        text += fmt::format(R"({{"ph": "X", "name": "op{}", "pid": 1, "tid": 1, "ts": 0.{:06}, "dur": 0.{:06}}},)",
                            random() % 7, random() % 400 * 250, random() % 100 * 250);
      text.back() = ']';
      text += '}';
      QVERIFY(crossingsIn(text) > 0);
      const auto profile = loadBytes(text);
      QCOMPARE(crossingsIn(converted(*profile)), 0);
      const auto again = loadBytes(converted(*profile));
      QCOMPARE(again->tracks.size(), 1U);
      QCOMPARE(again->tracks[0].name, profile->tracks[0].name);
      QVERIFY(std::ranges::equal(again->slices.start, profile->slices.start));
      QVERIFY(std::ranges::equal(again->slices.self, profile->slices.self));
    }
  }

  void argumentsReadTogetherAreThoseReadOneByOne() {
    const std::vector<std::string> values = {"7",
                                             "-1.5e3 ",
                                             "null",
                                             "true",
                                             "inf",
                                             "[1, [2,\n3], inf]",
                                             "[ ]",
                                             R"("a\u00e9\n")",
                                             R"("C:\dir")",
                                             "\"\xFF\"",
                                             R"([{"name": 1}, {"name": 2}])",
                                             R"({"a": {"b": "c d"}})",
                                             '"' + std::string(9000, 'x') + '"'};
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
    std::vector<std::string> events;
    for (int index = 0; index < 1500; ++index) {
      std::string arguments;
      for (unsigned key = random() % 4; key > 0; --key)
        arguments += fmt::format(R"("k{}": {}{})", key, values[random() % values.size()], key > 1 ? ", " : "");
      events.push_back(slice("op", index % 2 == 0 ? index : static_cast<int>(random() % 1500), 0.5, "cpu_op", 1,
                             index % 9 == 0 ? "" : R"("args": {)" + arguments + "}"));
    }
    const Capture profile = load(writeFile("arguments.json", traceOf(events)), {.inspectable = true}).profiles.at(0);
    QCOMPARE(profile->slices.size(), events.size());
    const ArgumentSource& source = *profile->tracks[0].arguments;
    std::vector<uint64_t> locators(profile->slices.locator.begin(), profile->slices.locator.end());
    for (const bool inFileOrder : {false, true}) {
      if (inFileOrder) std::ranges::sort(locators);
      std::vector<std::vector<Property>> all(locators.size());
      std::vector<std::string> lasts(locators.size());
      const auto keep = [&](size_t index, std::string_view name, std::string_view value) {
        all[index].push_back({std::string(name), std::string(value)});
      };
      QVERIFY(source.readAll(locators, keep).ok());
      QVERIFY(source.readKey(locators, "k1", [&](size_t index, std::string_view value) { lasts[index] = value; }).ok());
      for (size_t index = 0; index < locators.size(); ++index) {
        const std::vector<Property> alone = source.read(locators[index]).value();
        QVERIFY(all[index] == alone);
        QCOMPARE(lasts[index], alone.empty() ? "" : alone.back().value);
      }
    }
    QVERIFY(nlohmann::json::accept(converted(*profile)));
  }

  void argumentsThatCanNoLongerBeReadAreAFailure() {
    const std::string path = writeFile("changing.json", smallGpuTrace());
    const Capture profile = load(path, {.inspectable = true}).profiles.at(0);
    QVERIFY(converted(*profile).find("recorded") != std::string::npos);
    writeFile("changing.json", "[]");
    QCOMPARE(converted(*profile), "refused");
  }
};

QTEST_GUILESS_MAIN(ConvertTest)
#include "convert_test.moc"
