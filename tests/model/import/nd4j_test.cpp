#include <fmt/format.h>

#include <QTest>

#include "model/analysis/ops/breakdown.h"
#include "model/analysis/ops/merge.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string node(int id, std::string_view name, int64_t totalNs, std::string_view more = {}, int bytes = 64) {
  return fmt::format(
      "Node: <{}:{}>\n      Memory: ACT: 1; TMP: 2; OBJ: 3; TTL: {};\n"
      "      Time: PREP: 30 ns; EXEC: 50 ns; TTL: {} ns;\n{}",
      id, name, bytes, totalNs, more);
}

std::string report(int executions, const std::string& nodes, int executionNs = 900) {
  return fmt::format(
      "Graph profile: {} executions\n\nMemory:\nACT: 0; TMP: 0; OBJ: 0; TTL: 5;\n\nTime:\nConstruction time: 7 ns;\n"
      "Execution time: {} ns;\n\nPer-node reports:\n{}\nSpecial timers:\nload: 10 ns;\n",
      executions, executionNs, nodes);
}

double totalOf(const Profile& profile, std::string_view name) {
  return std::ranges::find(profile.totals, name, &Total::name)->value;
}

const Op& opNamed(const Profile& profile, std::string_view name) { return profile.ops[rowNamed(profile, name).op]; }

}  // namespace

class Nd4jTest : public QObject {
  Q_OBJECT

 private slots:
  void theTopSectionIsNotCountedAndNamesAreTakenWhole() {
    const auto profile = loadOne(dataPath("nd4j_synthetic_odd_names.txt"));
    const std::vector<OpRow> rows = opStatistics(*profile, {}, {profile->mainSections});
    QCOMPARE(rows.size(), 11U);
    QCOMPARE(std::ranges::count(rows, "", &OpRow::name), 2);
    QCOMPARE(breakdownOf(*profile, rows).selfNs, 3 * 5165407815.0);
    QCOMPARE(rowNamed(*profile, "my op; TTL: 5 ns;").totalNs, 3 * 6506);
    QCOMPARE(opNamed(*profile, "cast<float>").origin().inputShapes, "i32[32]");
    QCOMPARE(opNamed(*profile, "my op; TTL: 5 ns;").origin().shape, "f32[]");
    QCOMPARE(opNamed(*profile, "dense/MatMul:0").origin().scope, "dense");
    QCOMPARE(totalOf(*profile, "phase: tokenise"), 920114);
    QCOMPARE(totalOf(*profile, "Workspace"), 4295370332);
    QCOMPARE(measureOf(*profile, "while/Enter", "Executor"), 2700);
    QVERIFY(profile->warnings.empty() && !profile->hasTimeline() && !rows[0].spread && !rows[0].minNs);
  }

  void phasesAddUpAndMemoryIsNotTime() {
    const auto profile =
        loadBytes(report(10, node(1, "a", 100, "      PREP: INPUT: 4 ns; SHAPE: 5 ns; ARRAY: 6 ns;\n")));
    for (const auto& [measure, value] : std::map<std::string, double>{{"Input", 40},
                                                                      {"Shape", 50},
                                                                      {"Array", 60},
                                                                      {"Other prep", 150},
                                                                      {"Execution", 500},
                                                                      {"Executor", 200},
                                                                      {"Workspace", 64},
                                                                      {"Outputs", 1},
                                                                      {"Temporaries", 2},
                                                                      {"Objects", 3}}) {
      QCOMPARE(measureOf(*profile, "a", measure), value);
    }
    QCOMPARE(overheadShareOf(*profile, rowNamed(*profile, "a")), 0.5);
  }

  void theOldestDialectHasNoWorkspace() {
    const auto profile = loadBytes(
        report(1, "Node: <1:a>\n Memory: ACT: 1; TMP: 2; OBJ: 3;\n Time: PREP: 1 ns; EXEC: 2 ns; TTL: 4 ns;\n"));
    QVERIFY(!measureOf(*profile, "a", "Workspace") && measureOf(*profile, "a", "Objects") == 3 &&
            profile->warnings.empty());
  }

  void plainDimensionsAreDecidedForTheWholeFile() {
    const auto plain =
        loadBytes(report(1, node(1, "a", 90, "Inputs: [1, 56, 56, 16, 3, 99]    [4, 4]    \nOutputs: [8]    \n")));
    QCOMPARE(opNamed(*plain, "a").origin().inputShapes, "[1,56,56,16,3,99], [4,4]");
    const auto records = loadBytes(report(1, node(1, "a", 90, "Inputs: [2, 3, 4, 1, 3, 8421376, 1, 102]    \n")));
    QCOMPARE(opNamed(*records, "a").origin().inputShapes, "u8[3,4] column-major");
  }

  void aListingGivesTheTypeAndOtherClassesAreGuesses() {
    const auto profile =
        loadBytes("Printing out Graph...\n8. matmul; Inputs: [{1:0}]; \n9. TRANSFORM:{15}; Inputs: [{8:0}]; \n" +
                  report(1, node(8, "odd", 90) + node(9, "attention/Tanh_2", 90)));
    QVERIFY(opNamed(*profile, "odd").opClass == OpClass::Matmul &&
            !opNamed(*profile, "odd").traits.contains(Trait::GuessedClass));
    const Op& guessed = opNamed(*profile, "attention/Tanh_2");
    QVERIFY(guessed.opClass == OpClass::Elementwise && guessed.type == "Tanh" &&
            guessed.traits.contains(Trait::GuessedClass));
  }

  void reportsAreFoundAnywhereInALog() {
    std::string log;
    for (int line = 0; line < 9000; ++line) log += fmt::format("step {} loss 0.25\r", line);
    for (const std::string text = report(2, node(1, "a", 90)) + "done\n" + report(3, node(1, "b", 90));
         const auto line : split(text, '\n')) {
      log += fmt::format("\x1B[32m12:00:01\x1B[0m [main] {}\r\n", line);
    }
    const LoadResult result = load(writeFile("log", log));
    QCOMPARE(result.profiles.size(), 2U);
    QCOMPARE(rowNamed(*result.profiles[1], "b").totalNs, 270);
    QCOMPARE(totalOf(*result.profiles[0], "load"), 10);
  }

  void aCutReportSaysSo() {
    const std::string whole = report(2, node(1, "a", 90) + node(2, "b", 1234));
    const auto profile = loadBytes(whole.substr(0, whole.find("1234") + 2));
    QVERIFY(profile->aggregates.size() == 1 && warnsOf(*profile, "cut short") && warnsOf(*profile, "1 node without"));
    QVERIFY(warnsOf(*loadBytes(whole.substr(whole.find("Node"))), "start is missing"));
    QVERIFY(warnsOf(*loadBytes(std::string(whole).replace(whole.find("Node"), 4, "?")), "damaged"));
  }

  void mergingWeighsByExecutionsAndMatchesByName() {
    const auto first = loadBytes(report(1, node(1, "a", 100, {}, 100) + node(2, "b", 90), 1000));
    const auto second = loadBytes(report(3, node(7, "b", 90) + node(8, "a", 200, {}, 500), 2000));
    const auto merged = mergeExecutions(*first, *second);
    QCOMPARE(rowNamed(*merged, "a").meanNs(), 175);
    QCOMPARE(measureOf(*merged, "a", "Workspace"), 400);
    QCOMPARE(measureOf(*merged, "a", "Execution"), 200);
    QCOMPARE(std::pair(totalOf(*merged, "Execution"), totalOf(*merged, "load")), std::pair(1750.0, 20.0));
    QVERIFY(contains(std::string(mergeExecutions(*first, *loadBytes(report(1, node(1, "a", 90)))).status().message()),
                     "lacks the op"));
    QVERIFY(!mergeExecutions(*first, *loadBytes(smallGpuTrace())).ok());
  }

  void sameDiffsListIsNeverClosed() {
    const std::string event =
        R"({"name":"matmul","categories":["Op"],"ph":"X","ts":9,"dur":2,"tts":null,"pid":0,"tid":1,"args":{"name":"d/m"},"cname":null},)";
    const auto profile = loadBytes("[" + event + "\n" + event + "\n");
    QVERIFY(rowNamed(*profile, "matmul").count == 2 && profile->warnings.empty());
  }
};

QTEST_APPLESS_MAIN(Nd4jTest)
#include "nd4j_test.moc"
