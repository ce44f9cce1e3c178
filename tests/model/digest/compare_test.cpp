#include <fmt/format.h>

#include <QTest>

#include "model/digest/compare/comparison.h"
#include "model/digest/compare/noise.h"
#include "model/digest/digest.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using Digests = std::vector<std::shared_ptr<const Digest>>;

std::shared_ptr<const Digest> asDigest(const std::shared_ptr<const Profile>& profile) {
  return std::make_shared<const Digest>(digestOf(*profile));
}

std::shared_ptr<const Digest> runOf(double stepLength) {
  std::vector<std::string> events;
  for (int step = 0; step < 4; ++step) {
    events.push_back(slice("op", step * stepLength, stepLength));
    events.push_back(slice(fmt::format("ProfilerStep#{}", 4 + step), step * stepLength, stepLength));
  }
  return asDigest(loadEvents(events));
}

Comparison compared(const Digests& baselines, const std::shared_ptr<const Digest>& next) {
  return test::compared(baselines, *next);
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
      QVERIFY2(!same.items.empty(), name);
      QVERIFY2(changedIn(same) == 0, name);
      QVERIFY2(!same.regressedBy(0), name);
    }
  }

  void renumberedOpsAreMatchedByWhatTheyDo() {
    const auto program = [](std::array<const char*, 2> names) {
      Digest digest = digestOf(*loadEvents({slice(names[0], 0, 10), slice(names[1], 10, 50)}));
      for (Op& op : digest.totals.ops) {
        const char* source = op.name == names[0] ? "mlp/add" : "attention/softmax";
        op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.program = "jit_step", .frameworkOp = source});
      }
      return std::make_shared<const Digest>(std::move(digest));
    };
    const Comparison result = compared({program({"fusion.1", "fusion.2"})}, program({"fusion.2", "fusion.3"}));
    QCOMPARE(changedIn(result), 0);
    QCOMPARE(rowOf(result, "fusion.2").base.name, "fusion.1");
  }

  void repeatsRaiseNoAlarmAmongThemselves() {
    Digests repeats;
    for (const double length : {312, 317, 313, 416, 314, 308, 416, 423, 477, 435}) repeats.push_back(runOf(length));
    for (size_t left = 0; left < repeats.size(); ++left) {
      Digests others = repeats;
      others.erase(others.begin() + static_cast<ptrdiff_t>(left));
      const Comparison result = compared(others, repeats[left]);
      QVERIFY(!result.regressedBy(10));
      QCOMPARE(changedIn(result), 0);
    }
    QVERIFY(compared(repeats, runOf(560)).regressedBy(10));
    QVERIFY(!compared(repeats, runOf(560)).regressedBy(60));
  }
};

QTEST_APPLESS_MAIN(CompareTest)
#include "compare_test.moc"
