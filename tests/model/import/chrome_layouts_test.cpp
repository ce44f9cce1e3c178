#include <fmt/format.h>

#include <QTest>
#include <random>

#include "model/import/chrome/chunk_reader.h"
#include "model/import/chrome/event_reader.h"
#include "model/import/chrome/keys.h"
#include "model/import/chrome/scanning.h"
#include "tests/support/layouts.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::chrome;
using namespace opscope::test;

namespace {

using Random = std::mt19937;

template <size_t Count>
std::string oneOf(Random& random, const std::array<const char*, Count>& choices) {
  return choices[random() % Count];
}

std::string anyString(Random& random) {
  constexpr std::array kPieces = {
      "a", "aten::", "]", "{", "}, {", "\\\"", "\\\\", "\\u00e9", "é", "日", "0123456789abcdefghijk"};
  std::string text = "\"";
  for (size_t count = random() % 6; count > 0; --count) text += oneOf(random, kPieces);
  return text + '"';
}

std::string anyValue(Random& random) {
  constexpr std::array kScalars = {"7", "-1", "12345678901", "1.250", "1e3", "2.5E-1", "true", "false", "null", "{}"};
  if (random() % 2 == 0) return oneOf(random, kScalars);
  if (random() % 2 == 0) return anyString(random);
  return fmt::format("[[1, 2],\n {}, {{{}: []}}, {}]", anyString(random), anyString(random), anyString(random));
}

std::string anyEvents(Random& random, int count) {
  constexpr std::array kPhases = {"X", "X", "C", "M", "s", "b"};
  constexpr std::array kKeys = {"Input Dims", "correlation", "name", "op_name",
                                "a key that is longer than one block of text"};
  std::string events;
  for (; count > 0; --count) {
    const std::string arguments = fmt::format(R"({{"{}": {}}})", oneOf(random, kKeys), anyValue(random));
    events += fmt::format(R"({{"ph": "{}", "name": {}, "tid": {}, "ts": {}.125, "dur": 2, "{}": {}}}, )",
                          oneOf(random, kPhases), anyString(random), anyValue(random), random(),
                          random() % 8 == 0 ? "id2" : "args", random() % 8 == 0 ? anyValue(random) : arguments);
  }
  return events;
}

Chunk chunkOf(std::string_view text) {
  Chunk chunk;
  chunk.append(text);
  return chunk;
}

void teach(EventReader& reader, std::string_view event) {
  const Chunk chunk = chunkOf(event);
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document = parser.iterate(chunk.text(), event.size() + simdjson::SIMDJSON_PADDING);
  simdjson::ondemand::value value = document.get_value();
  QVERIFY(reader.read(value));
  reader.learnLayout(chunk.text());
}

}  // namespace

class ChromeLayoutsTest : public QObject {
  Q_OBJECT

 private slots:
  void anEventIsReadByTheLayoutOfAnother() {
    EventReader reader;
    teach(reader, R"({"name": "a", "ts": 1, "args": {"correlation": 2, "Input Dims": []}})");
    const Chunk same = chunkOf(R"({"name": "é\t", "ts": 1e3, "args": {"correlation": 77, "Input Dims": [[4], "[]"]}})");
    QVERIFY(reader.readKnown(same.text()) == std::to_address(same.text().end()));
    QCOMPARE(reader.fields().name, R"(é\t)");
    QCOMPARE(reader.fields().time, "1e3");
    QCOMPARE(reader.arguments()[Meaning::Correlation], "77");
    QCOMPARE(reader.arguments()[Meaning::Dimensions], R"([[4], "[]"])");
    for (size_t size = 0; size < same.text().size(); ++size)
      QVERIFY(reader.readKnown(same.text().substr(0, size)) == nullptr);
  }

  void argumentsAreNotTakenForAValueOfNoInterest() {
    EventReader reader;
    teach(reader, R"({"name": "a", "args": null})");
    QVERIFY(reader.readKnown(chunkOf(R"({"name": "a", "args": {"rank": 1}})").text()) == nullptr);
  }

  void layoutsChangeNothingEvenWhereEventsAreDamaged() {
    Random random(11);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    constexpr std::string_view kStrays = "\"\\[]{},: \n\t-e.0n\xC3\xA9";
    for (int round = 0; round < 1500; ++round) {
      const std::string sound = anyEvents(random, 4);
      std::string events = sound;
      for (size_t count = random() % 3; count > 0; --count)
        events.replace(random() % events.size(), random() % 2, random() % 2, kStrays[random() % kStrays.size()]);
      QVERIFY2(layoutsChangeNothing(anyEvents(random, 20) + sound, events), events.c_str());
    }
  }

  void endlessLayoutsAreStillRead() {
    std::string events;
    for (int key = 0; key < 3000; ++key)
      events +=
          fmt::format(R"({{"ph": "C", "ts": 1, "args": {{"a{}": 1, "b{}": 2, "c{}": 3}}}},)", key % 31, key % 37, key);
    QVERIFY(layoutsChangeNothing(events, events));
  }

  void fewDigitsAreExact() {
    const std::string digits = "90817263549081726" + std::string(kScanBytes, '1');
    for (size_t count = 1; count <= 16; ++count) {
      QCOMPARE(fewDigits({digits.data(), count}), std::stoll(digits.substr(0, count)));
      for (size_t place = 0; place < count; ++place) {
        for (const char stray : {'/', ':', '.', '\xB5'})
          QCOMPARE(fewDigits({std::string(digits).replace(place, 1, 1, stray).data(), count}), -1);
      }
    }
    QCOMPARE(fewDigits({digits.data(), 17}), -1);
  }

  void keysThatLookAlikeStayApart() {
    const auto keys = std::make_unique<KeyInterner>();
    const std::string one(64, 'k');
    const std::string other = std::string(one).replace(12, 1, "x");
    for (int turn = 0; turn < 2; ++turn) {
      QCOMPARE(keys->intern(std::string_view(one)), 1U);
      QCOMPARE(keys->intern(std::string_view(other)), 2U);
    }
  }

  void aKeyThatComesTwiceIsOneArgument() {
    const auto profile = loadEvents({slice("a", 0, 1, "", 1, R"("args": {"x": 1, "y": {"z": "\n"}, "x": 2})"),
                                     slice("b", 1, 1, "", 1, R"("args": {"x": 3, "y": {"z": 4}})")});
    std::string all;
    const auto visit = [&](size_t index, std::string_view name, std::string_view value) {
      all += fmt::format("{}{}={} ", index, name, value);
    };
    QVERIFY(profile->tracks[0].arguments->readAll(profile->slices.locator, visit).ok());
    QCOMPARE(all, R"(0x=2 0y={"z":"\n"} 1x=3 1y={"z":4} )");
  }
};

QTEST_APPLESS_MAIN(ChromeLayoutsTest)
#include "chrome_layouts_test.moc"
