#include <QTest>
#include <algorithm>
#include <numeric>
#include <random>

#include "model/analysis/steps/step_wording.h"
#include "model/derive/steps/start_order.h"
#include "model/digest/compare/comparison.h"
#include "model/digest/ranks/run.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::shared_ptr<const Profile> loopOf(int iterations) {
  std::vector<std::string> events;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    for (const char* name : {"aten::embedding", "aten::mm", "aten::relu", "aten::mm", "aten::argmax"})
      events.push_back(slice(name, static_cast<double>(events.size()) * 10, 10));
  }
  return loadEvents(events);
}

std::shared_ptr<const Digest> servedRun(int prefills, int decodes, double prefillLength) {
  std::vector<std::string> events;
  double time = 0;
  for (int step = 0; step < prefills + decodes; ++step) {
    const double length = step < prefills ? prefillLength : 100;
    events.push_back(
        slice(step < prefills ? "step[EXTEND bs=1]" : "step[DECODE bs=1]", time, length, "user_annotation"));
    events.push_back(slice("aten::mm", time, length));
    time += length;
  }
  return std::make_shared<const Digest>(digestOf(*loadEvents(events)));
}

}  // namespace

class StepsTest : public QObject {
  Q_OBJECT

 private slots:
  void overlappingSlicesComeInStartOrder() {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    std::vector<std::string> events(2000);
    for (std::string& event : events)
      event = slice("op", random() % 3000, random() % (random() % 8 == 0 ? 300 : 5), "cpu_op",
                    static_cast<int>(random() % 2));
    const auto profile = loadEvents(events);
    std::vector<SliceRange> rows;
    for (const Track& track : profile->tracks) rows.insert(rows.end(), track.rows.begin(), track.rows.end());
    std::vector<SliceId> visited;
    forEachInStartOrder(profile->slices, rows, [&](SliceId one) { visited.push_back(one); });
    std::vector<SliceId> sorted(events.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, {}, [&](SliceId one) { return profile->slices.start[one]; });
    QCOMPARE(visited, sorted);
  }

  void aLoopThatIsReadInSeveralStretchesLosesNoStep() {
    const auto profile = loopOf(5001);
    QCOMPARE(profile->steps.size(), 5001U);
    for (const Step& step : profile->steps) QCOMPARE(step.elapsed.length(), 50'000);
  }

  void inferredStepsAndTheirLackAreStated() {
    QCOMPARE(stepCountText(*loopOf(6), 6), "6 steps, inferred from the repetition of aten::embedding");
    QCOMPARE(noStepsText(*loopOf(1)),
             "No step markers, and nothing repeats as a whole. Call `prof.step()` in the loop, or name its first op "
             "with `--steps-from op:NAME`.");
  }

  void numberedLayersAreNoSteps() {
    const auto passesThrough = [](int layers, int passes) {
      std::vector<std::string> events;
      for (int at = 0; at < layers * passes; ++at) {
        events.push_back(
            slice("pre_forward (blocks." + std::to_string(at % layers) + ")", at * 50, 5, "user_annotation"));
        for (int op = 1; op < 5; ++op)
          events.push_back(slice(std::string("aten::op_") + "xabcd"[op], (at * 50) + (op * 10), 10));
      }
      return loadEvents(events)->steps.size();
    };
    QCOMPARE(passesThrough(12, 1), 0U);
    QCOMPARE(passesThrough(1, 12), 12U);
  }

  void theLayersOfOneGraphLaunchAreNoSteps() {
    const std::string launch = R"("args":{"correlation":1})";
    std::vector events = {slice("cudaGraphLaunch", 0, 5, "cuda_runtime", 1, launch)};
    for (int at = 0; at < 40; ++at)
      events.push_back(kernel(std::string("kernel_") + "abcde"[at % 5], 10 + (at * 10), 10, 7, launch));
    const auto profile = loadEvents(events);
    QCOMPARE(profile->launches.size(), 40U);
    QVERIFY(profile->steps.empty());
  }

  void aPickedOpIsMatchedWholeWithAnyNumbers() {
    QCOMPARE(StepChoice::startingAt("f.py(18): run[3]").text(), "op:^f\\.py\\(\\d+\\): run\\[\\d+\\]$");
  }

  void anotherMixOfPhasesIsNoChange() {
    const std::vector baselines = {servedRun(1, 9, 1100)};
    const Comparison mixed = compared(baselines, *servedRun(4, 4, 1100));
    QCOMPARE(mixed.overall.base, 200'000.0);
    QCOMPARE(mixed.overall.next, 200'000.0);
    QCOMPARE(std::ranges::count(mixed.items, Verdict::Same, [](const ComparedItem& row) { return row.change.verdict; }),
             std::ssize(mixed.items));
    QCOMPARE(compared(baselines, *servedRun(4, 4, 2100)).overall.next, 300'000.0);
  }

  void ranksWhoseInferredStepsDifferCountAsOneStep() {
    const auto runOf = [](int iterations, int others) {
      std::vector ranks = {rankOf(digestOf(*loopOf(iterations))), rankOf(digestOf(*loopOf(others)))};
      ranks[1].number = 1;
      return analyseRun(std::move(ranks));
    };
    QCOMPARE(runOf(4, 4).columns.size(), 4U);
    QCOMPARE(runOf(4, 5).columns.size(), 1U);
    QCOMPARE(runOf(4, 5).warnings.size(), 1U);
  }
};

QTEST_GUILESS_MAIN(StepsTest)
#include "steps_test.moc"
