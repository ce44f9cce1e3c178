#include <fmt/format.h>

#include <QTest>
#include <array>
#include <functional>
#include <random>

#include "model/import/chrome/json_tokens.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

class ChromeNumbersTest : public QObject {
  Q_OBJECT

 private slots:
  void onlyWholeNumbersAreMadePlain();
  void spellingDoesNotMatter();
  void hexadecimalIdsStayApart();
};

namespace {

// Each number that the importer reads stands after a '#'.
constexpr std::string_view kTrace = R"({"baseTimeNanoseconds": #1782967788000000123,
"deviceProperties": [{"id": #10, "name": "NVIDIA H100"}],
"distributedInfo": {"rank": #3, "world_size": #40, "pg_config": [{"pg_name": #0, "pg_size": #40}]}, "traceEvents": [
{"ph": "M", "name": "process_name", "pid": #400, "args": {"name": "python"}},
{"ph": "M", "name": "thread_name", "pid": #400, "tid": #41, "args": {"name": "a"}},
{"ph": "M", "name": "thread_sort_index", "pid": #400, "tid": #41, "args": {"sort_index": #20}},
{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": #400, "tid": #41, "ts": #100, "dur": #30,
 "args": {"Input Dims": [[#40, #8], [#8, #200]], "Input type": ["float", "float"]}},
{"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": #400, "tid": #41, "ts": #105, "dur": #5,
 "args": {"correlation": #9007199254740993}},
{"ph": "X", "cat": "kernel", "name": "sgemm", "pid": #10, "tid": #7, "ts": #140, "dur": #20,
 "args": {"correlation": #9007199254740993}},
{"ph": "X", "cat": "kernel", "name": "ncclDevKernel", "pid": #10, "tid": #7, "ts": #160, "dur": #20,
 "args": {"Collective name": "allreduce", "In msg nelems": #5000, "dtype": "Float", "Group size": #2, "Seq": #17,
          "Process Group Name": #6, "Process Group Ranks": [#3, #10]}},
{"ph": "X", "name": "tile", "pid": #400, "tid": #42, "ts": #100, "dur": #50, "bind_id": #50, "flow_out": true,
 "args": {"block": [#0, #64, #0, #100]}},
{"ph": "X", "name": "next", "pid": #400, "tid": #42, "ts": #170, "dur": #5, "bind_id": #50, "flow_in": true},
{"ph": "B", "name": "pair", "pid": #400, "tid": #42, "ts": #200},
{"ph": "E", "pid": #400, "tid": #42, "ts": #210},
{"ph": "s", "name": "flow", "id": #30, "pid": #400, "tid": #41, "ts": #101},
{"ph": "f", "name": "flow", "id": #30, "pid": #400, "tid": #42, "ts": #190},
{"ph": "b", "name": "global", "id": #80, "pid": #400, "ts": #100},
{"ph": "e", "name": "global", "id": #80, "pid": #400, "ts": #120},
{"ph": "b", "name": "local", "id2": {"local": #90}, "pid": #400, "ts": #100},
{"ph": "e", "name": "local", "id2": {"local": #90}, "pid": #400, "ts": #130},
{"ph": "C", "name": "queue", "id": #2, "pid": #400, "ts": #100, "args": {"depth": #4}},
{"ph": "C", "name": "queue", "id": #2, "pid": #400, "ts": #110, "args": {"depth": #50}},
{"ph": "i", "name": "[memory]", "pid": #400, "tid": #41, "ts": #102,
 "args": {"Device Type": #1, "Device Id": #10, "Total Allocated": #1000, "Total Reserved": #2000}}]})";

std::string spelt(const std::function<std::string(const std::string&)>& spell) {
  std::string text;
  for (size_t at = 0; at < kTrace.size();) {
    if (kTrace[at] != '#') {
      text += kTrace[at++];
      continue;
    }
    std::string digits;
    while (isDigit(kTrace[++at])) digits += kTrace[at];
    text += spell(digits);
  }
  return text;
}

std::string dumpOf(const Profile& profile) {
  std::string dump =
      fmt::format("{} {} {}\n", profile.warnings.size(), profile.clock.epochNs.value_or(0), profile.rank.value_or(-1));
  const auto add = [&](const auto&... values) {
    ((dump += fmt::format("{} ", values)), ...);
    dump += '\n';
  };
  for (const Property& fact : profile.facts) add(fact.name, fact.value);
  for (const Track& track : profile.tracks) add(profile.groups[track.group].name, track.name, track.slices.size());
  for (SliceId id = 0; id < profile.slices.size(); ++id)
    add(profile.opOf(id).name, profile.slices.start[id], profile.slices.length[id],
        profile.shapes[profile.slices.shape[id]]);
  for (const Edge edge : profile.launches) add("launch", edge.from, edge.to);
  for (const Edge edge : profile.flows) add("flow", edge.from, edge.to);
  for (const Estimate& estimate : profile.estimates) add("estimate", estimate.cost.flops);
  for (const Tile& tile : profile.tiles) add("tile", tile.rows.end, tile.columns.end);
  for (const CollectiveCall& call : profile.collectiveCalls)
    add(call.group, call.members, call.ranks.value_or(0), call.bytes.value_or(0), call.sequence.value_or(0));
  for (const Series& series : profile.series)
    add(profile.groups[series.group].name, series.name, series.samples.size(), series.samples.back().value);
  return dump;
}

}  // namespace

void ChromeNumbersTest::onlyWholeNumbersAreMadePlain() {
  using chrome::plainNumber;
  QCOMPARE(plainNumber("1.704161511422904204e18"), "1704161511422904204");
  QCOMPARE(plainNumber("-0.10E+1"), "-1");
  QCOMPARE(plainNumber("-0.0"), "0");
  for (const char* other : {"", "007", "7.5", "75e-1", "1e400", "0x1e5", "1.0.0"}) QCOMPARE(plainNumber(other), other);
}

void ChromeNumbersTest::spellingDoesNotMatter() {
  const std::string expected = dumpOf(*loadBytes(spelt(std::identity())));
  for (const char* part : {"0 1782967788000100123 3", "launch", "flow", "estimate 128000", "tile 64 100",
                           "6 [3,10] 2 20000 17", "float[40,8]", "NVIDIA H100", "GPU 10 GPU 10 memory allocated"})
    QVERIFY2(contains(expected, part), part);
  std::mt19937 random(13);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
  const auto anyWay = [&](const std::string& digits) {
    const std::array ways = {digits,
                             digits + ".0",
                             digits + "e0",
                             digits + ".000E+00",
                             fmt::format("{}.{}0e{}", digits[0], digits.substr(1), digits.size() - 1),
                             digits == "0" ? "0e-2" : digits + "00e-2",
                             '"' + digits + '"',
                             '"' + digits + ".0" + '"'};
    return ways[random() % ways.size()];
  };
  for (int round = 0; round < 100; ++round) QCOMPARE(dumpOf(*loadBytes(spelt(anyWay))), expected);
}

void ChromeNumbersTest::hexadecimalIdsStayApart() {
  const auto profile = loadBytes(R"([{"ph": "b", "name": "x", "id": "1e1", "pid": 1, "ts": 0},
                                     {"ph": "b", "name": "x", "id": "10", "pid": 1, "ts": 1},
                                     {"ph": "e", "name": "x", "id": "1e1", "pid": 1, "ts": 5},
                                     {"ph": "e", "name": "x", "id": "10", "pid": 1, "ts": 9}])");
  QCOMPARE(profile->slices.length[sliceNamed(*profile, "x")], 5000);
}

QTEST_APPLESS_MAIN(ChromeNumbersTest)
#include "chrome_numbers_test.moc"
