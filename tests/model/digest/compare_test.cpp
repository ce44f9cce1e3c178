#include <fmt/format.h>

#include <QTest>

#include "model/digest/compare/noise.h"
#include "model/digest/compare/wording.h"
#include "model/digest/digest.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using Profiles = std::vector<std::shared_ptr<const Profile>>;

struct Part {
  std::string name;
  double length = 10;
  int calls = 1;
};

std::shared_ptr<const Profile> runOf(const std::vector<Part>& step, int steps = 4, bool marked = true) {
  std::vector<std::string> events;
  double time = 0;
  for (int number = 0; number < steps; ++number) {
    const double start = time;
    for (const Part& work : step) {
      for (int call = 0; call < work.calls; ++call, time += work.length)
        events.push_back(slice(work.name, time, work.length));
    }
    if (marked) events.push_back(slice(fmt::format("ProfilerStep#{}", steps + number), start, time - start));
  }
  return asDigest(loadEvents(events));
}

Comparison compared(const Profiles& baselines, const std::shared_ptr<const Profile>& next) {
  return compare(baselines, *next).value();
}

const ComparedItem& rowOf(const Comparison& comparison, std::string_view name) {
  const auto row = std::ranges::find(comparison.items, name, [](const ComparedItem& one) { return one.item().name; });
  if (row == comparison.items.end()) throw std::runtime_error("no such row");
  return *row;
}

int64_t changedIn(const Comparison& comparison) {
  return std::ranges::count_if(comparison.items, [](const auto& row) { return row.change.verdict != Verdict::Same; });
}

}  // namespace

class CompareTest : public QObject {
  Q_OBJECT

 private slots:
  void theMarginIsStudentsPredictionInterval() {
    QVERIFY(!predictionMargin(std::array{5.0}));
    QVERIFY(std::abs(*predictionMargin(std::array{1.0, 3.0}) - (12.7062 * std::sqrt(2 * 1.5))) < 0.01);
    const std::array ten = {1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0};
    QVERIFY(std::abs(*predictionMargin(ten) - (2.26216 * 3.02765 * std::sqrt(1.1))) < 0.001);
  }

  void everySampleIsTheSameAsItself() {
    for (const char* name :
         {"pytorch-transformer.json.gz", "jax-transformer.xplane.pb.gz", "iree-cnn.ireeprof.gz",
          "nd4j-bert-synthetic.txt.gz", "ruy-768.trace", "ruy-profile.txt", "torch-xla-synthetic.txt.gz"}) {
      const auto digest = asDigest(loadOne(samplePath(name)));
      const Comparison same = compared({digest}, digest);
      QVERIFY2(!same.items.empty() && changedIn(same) == 0 && !same.regressedBy(0), name);
    }
  }

  void aLongerRunIsNoSlowerRun() {
    const std::vector<Part> step = {{"a"}, {"b", 20, 2}, {"c"}};
    const Comparison bySteps = compared({runOf(step, 3)}, runOf(step, 9));
    QVERIFY(bySteps.basis == Basis::Step && changedIn(bySteps) == 0 && rowOf(bySteps, "b").change.next == 40'000);
    const Comparison byCalls = compared({runOf(step, 3, false)}, runOf(step, 9, false));
    QVERIFY(byCalls.basis == Basis::Call && changedIn(byCalls) == 0 && !byCalls.regressedBy(1));
  }

  void moreCallsAreToldFromSlowerCalls() {
    const Comparison result = compared({runOf({{"more"}, {"slower"}, {"gone"}, {"same"}})},
                                       runOf({{"more", 10, 3}, {"slower", 40}, {"new", 5}, {"same"}}));
    QCOMPARE(result.items[0].item().name, "slower");
    QCOMPARE(causeText(result.items[0]), "slower calls");
    QCOMPARE(causeText(rowOf(result, "more")), "more calls");
    QVERIFY(rowOf(result, "new").change.verdict == Verdict::Added &&
            result.items.back().change.verdict == Verdict::Removed);
    QVERIFY(result.regressedBy(100) && !result.regressedBy(120));
  }

  void setUpDoesNotGrowWithARunThatMarksNoSteps() {
    const auto loop = [](int turns, double length) {
      return runOf({{"a"}, {"b"}, {"c"}, {"init", 5, 4}, {"mm", length, turns}, {"add", length, turns}}, 1, false);
    };
    QVERIFY(changedIn(compared({loop(20, 10)}, loop(60, 10))) == 0 &&
            !compared({loop(20, 10)}, loop(60, 10)).regressedBy(1));
    QVERIFY(compared({loop(30, 10)}, loop(10, 20)).regressedBy(50));
  }

  void opsThatWentDifferentWaysShareNoShift() {
    const auto half = [](double length) {
      return runOf({{"a"}, {"b"}, {"c"}, {"d", length}, {"e", length}, {"f", length}});
    };
    const Comparison result = compared({half(10)}, half(30));
    QVERIFY(!result.shift && changedIn(result) == 3);
  }

  void aNumberThatRecursInEveryStepTellsOpsApart() {
    const auto second = [](double length) { return runOf({{"decode_step1"}, {"decode_step2", length}}); };
    QCOMPARE(compared({second(10)}, second(30)).items[0].item().name, "decode_step2");
  }

  void addressesDoNotTellOpsApart() {
    QCOMPARE(changedIn(compared({runOf({{"<method f of 0x7f00aa10>"}})}, runOf({{"<method f of 0x55d0bb20>"}}))), 0);
  }

  void renumberedOpsAreMatchedByWhatTheyDo() {
    const auto program = [](std::array<const char*, 2> names) {
      Profile profile = digestOf(*loadEvents({slice(names[0], 0, 10), slice(names[1], 10, 50)}));
      for (Op& op : profile.ops) {
        const char* source = op.name == names[0] ? "mlp/add" : "attention/softmax";
        op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.program = "jit_step", .frameworkOp = source});
      }
      return std::make_shared<const Profile>(std::move(profile));
    };
    const Comparison result = compared({program({"fusion.1", "fusion.2"})}, program({"fusion.2", "fusion.3"}));
    QVERIFY(changedIn(result) == 0 && rowOf(result, "fusion.2").base.name == "fusion.1");
  }

  void aShiftThatAllShareIsSetApart() {
    const auto scaled = [](double all, double one) {
      return runOf({{"a", 10 * all}, {"b", 20 * all}, {"c", 30 * all}, {"d", 40 * all}, {"odd", 10 * all * one}});
    };
    const Comparison result = compared({scaled(1, 1)}, scaled(1.5, 3));
    QVERIFY(changedIn(result) == 1 && rowOf(result, "odd").change.verdict == Verdict::Slower);
    QCOMPARE(*result.shift, 1.5);
    QVERIFY(contains(caveatsOf(result)[1], "noise is unknown") && contains(caveatsOf(result)[2], "+50.0%"));
  }

  void aFewVeryLongCallsAreAChange() {
    const auto withLast = [](double last) {
      return asDigest(loadEvents({slice("k", 0, 10), slice("k", 10, 10), slice("k", 20, 10), slice("k", 30, last)}));
    };
    QCOMPARE(compared({withLast(10)}, withLast(100)).items[0].change.verdict, Verdict::Slower);
  }

  void repeatsRaiseNoAlarmAmongThemselves() {
    Profiles repeats;
    for (const double length : {312, 317, 313, 416, 314, 308, 416, 423, 477, 435})
      repeats.push_back(runOf({{"op", length}}));
    for (size_t left = 0; left < repeats.size(); ++left) {
      Profiles others = repeats;
      others.erase(others.begin() + static_cast<ptrdiff_t>(left));
      const Comparison result = compared(others, repeats[left]);
      QVERIFY(!result.regressedBy(10) && changedIn(result) == 0);
    }
    QVERIFY(compared(repeats, runOf({{"op", 560}})).regressedBy(10));
    QVERIFY(!compared(repeats, runOf({{"op", 560}})).regressedBy(60));
  }

  void formatsAreComparedByClassAndNeverMixedAsRepeats() {
    const auto torch = asDigest(loadOne(samplePath("pytorch-transformer.json.gz")));
    const auto jax = asDigest(loadOne(samplePath("jax-transformer.xplane.pb.gz")));
    const Comparison result = compared({torch}, jax);
    QVERIFY(result.byClass && rowOf(result, "matmul").change.base > 0 && rowOf(result, "matmul").change.next > 0);
    QVERIFY(!compare(Profiles{torch, jax}, *jax).ok());
  }
};

QTEST_APPLESS_MAIN(CompareTest)
#include "compare_test.moc"
