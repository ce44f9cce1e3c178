#include <fmt/format.h>

#include <QTest>

#include "model/text/strings.h"
#include "tests/support/profiles.h"
#include "tests/support/wire.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using test::wire::field;

// Each row is a type, a mean in ms, a share, the calls in a run and a name.
std::string table(const std::vector<std::array<const char*, 5>>& rows, const char* timings) {
  std::string text = "====== Run Order ======\nnode type, first, avg_ms, %, cdf%, mem KB, times called, name\n";
  for (const auto& [type, mean, share, calls, name] : rows)
    text += fmt::format("{0}, 0.1, {1}, {2}%, {2}%, 0, {3}, {4}\n", type, mean, share, calls, name);
  return text + "\n====== Top by Computation Time ======\nADD, 1, 1, 100%, 100%, 0, 1, repeated\n" +
         (*timings != 0 ? fmt::format("Timings (microseconds): {}\n", timings) : "");
}

std::string node(const char* type, const char* name, uint64_t sum, uint64_t count) {
  return field(1, type) + field(2, field(6, 1) + field(8, sum) + field(9, count)) + field(4, 1) + field(5, name);
}

}  // namespace

class LitertTest : public QObject {
  Q_OBJECT

 private slots:
  void onlyTheRegularRunsCount() {
    const auto profile = loadOne(samplePath("litert-synthetic.txt"));
    QCOMPARE(profile->executions, 50);
    QCOMPARE(profile->aggregates.size(), 8);
    QCOMPARE(rowNamed(*profile, "[logits]:6").count, 50);
    QCOMPARE(profile->ops[rowNamed(*profile, "[logits]:6").op].opClass, OpClass::Matmul);
    QVERIFY(profile->warnings.empty());
  }

  void aTotalIsItsShareOfTheRuns() {
    const auto profile =
        loadBytes(table({{"Convolution (NHWC, F32) IGEMM", "0.45", "90", "2", "Delegate/Convolution (NHWC\t F32):0"},
                         {"CALL_ONCE", "1", "10", "0", "[]:1"}},
                        "count=10 first=1 curr=1 min=1 max=1 avg=1e+03 std=1"));
    const OpRow row = rowNamed(*profile, "Delegate/Convolution (NHWC, F32):0");
    QCOMPARE(row.totalNs, 9e6);
    QCOMPARE(row.count, 20);
    QCOMPARE(rowNamed(*profile, "[]:1").count, 1);
    QVERIFY(warnsOf(*profile, "XNNPACK"));
  }

  void subgraphsAndDelegatesAreCountedOnce() {
    const auto profile =
        loadBytes("Primary graph (name: main) profile:\n" +
                  table({{"WHILE", "0.6", "60", "1", "loop"}, {"TfLiteGpuDelegateV2", "0.4", "40", "1", "gpu"}},
                        "count=2 curr=1000(all same)") +
                  "Subgraph (index: 1, name: body) profile:\n" +
                  table({{"ADD", "0.1", "100", "5", "add"}}, "count=2 curr=500(all same)") + "Delegate internal: \n" +
                  table({{"DelegateOpInvoke", "0.1", "100", "1", "Delegate/softmax:0"}}, "count=2 curr=100(all same)"));
    QCOMPARE(rowNamed(*profile, "loop").selfNs, 200e3);
    QCOMPARE(rowNamed(*profile, "gpu").selfNs, 600e3);
  }

  void aLogOfTwoBenchmarksHasTwoProfiles() {
    const std::string one = table({{"ADD", "1", "100", "1", "add"}}, "count=1 curr=1000");
    QCOMPARE(loadAll(writeFile("two", one + one)).profiles.size(), 2);
  }

  void whatIsMissingIsSaid() {
    QVERIFY(warnsOf(*loadBytes(table({{"ADD", "1", "100", "1", "add"}}, "")), "cut short"));
    QVERIFY(warnsOf(*loadBytes(table({{"ADD", "1", "70", "1", "add"}}, "count=1 curr=1000")), "do not add up"));
    const std::string onlyStart = "Profiling Info for Benchmark Initialization:\n" +
                                  table({{"AllocateTensors", "1", "100", "1", "a"}}, "count=1 curr=1000");
    QVERIFY(contains(loadAll(writeFile("start", onlyStart)).failures.at(0).cause, "regular runs"));
  }

  void aMessageHasExactSums() {
    const std::string message = field(2, field(1, field(3, node("AllocateTensors", "a", 9, 1)))) +
                                field(3, field(1, field(3, node("WHILE", "loop", 700, 10))) +
                                             field(1, field(2, 1) + field(3, node("ADD", "add", 501, 40))));
    const auto profile = loadBytes(message);
    QCOMPARE(profile->executions, 10);
    QCOMPARE(profile->aggregates.size(), 2);
    QCOMPARE(rowNamed(*profile, "loop").selfNs, 199e3);
    QVERIFY(warnsOf(*loadBytes(message.substr(0, message.size() - 3)), "cut short"));
  }
};

QTEST_GUILESS_MAIN(LitertTest)
#include "litert_test.moc"
