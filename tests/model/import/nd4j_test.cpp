#include <fmt/format.h>

#include <QTest>

#include "model/analysis/ops/breakdown.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string report(int executions, std::string_view node) {
  return fmt::format(
      "Graph profile: {} executions\n\nMemory:\nACT: 0; TMP: 0; OBJ: 0; TTL: 5;\n\nTime:\nConstruction time: 7 ns;\n"
      "Execution time: 900 ns;\n\nPer-node reports:\nNode: <1:{}>\n      Memory: ACT: 1; TMP: 2; OBJ: 3; TTL: 64;\n"
      "      Time: PREP: 30 ns; EXEC: 50 ns; TTL: 90 ns;\n\nSpecial timers:\nload: 10 ns;\n",
      executions, node);
}

}  // namespace

class Nd4jTest : public QObject {
  Q_OBJECT

 private slots:
  void overheadIsTheShareThatIsNotExecution() {
    const auto profile = loadOne(casePath("nd4j/phases.txt"));
    QCOMPARE(overheadShareOf(*profile, rowNamed(*profile, "a")), 0.5);
  }

  void reportsAreFoundAnywhereInALog() {
    std::string log;
    for (int line = 0; line < 9000; ++line) log += fmt::format("step {} loss 0.25\r", line);
    for (const std::string text = report(2, "a") + "done\n" + report(3, "b"); const auto line : split(text, '\n')) {
      log += fmt::format("\x1B[32m12:00:01\x1B[0m [main] {}\r\n", line);
    }
    const LoadResult result = load(writeFile("log", log));
    QCOMPARE(result.profiles.size(), 2U);
    QCOMPARE(rowNamed(*result.profiles[1], "b").totalNs, 270);
    QCOMPARE(named(result.profiles[0]->totals, "load").value, 10);
  }
};

QTEST_APPLESS_MAIN(Nd4jTest)
#include "nd4j_test.moc"
