#include <fmt/format.h>

#include <QTest>
#include <random>

#include "model/analysis/ops/flame.h"
#include "model/analysis/ops/roof.h"
#include "model/analysis/ops/slice_details.h"
#include "model/analysis/timeline/folded_stack.h"
#include "model/analysis/timeline/launched_work.h"
#include "model/derive/graphs/fitting.h"
#include "model/derive/graphs/repeats.h"
#include "model/session/document_steps.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string frame(std::string_view name, double start, double length) {
  return slice(name, start, length, "python_function");
}

// Calls of a few names inside each other, some of which launch kernels.
class RandomStacks {
 public:
  explicit RandomStacks(unsigned seed) : random_(seed) {
    while (time_ < 400) addCall(0);
  }

  std::vector<std::string> events;

 private:
  void addCall(int depth) {
    constexpr std::array kNames = {"torch/a.py(1): f", "torch/b.py(1): g", "model.py(1): forward", "train.py(9): step"};
    const int start = time_++;
    for (unsigned inner = depth < 6 ? random_() % 4 : 0; inner > 0; --inner) addCall(depth + 1);
    if (random_() % 2 == 0) {
      events.push_back(launched("gemm", time_, 10'000 + (time_ * 10), 1 + static_cast<double>(random_() % 9), time_));
      time_ += 20;
    }
    events.push_back(frame(kNames[random_() % kNames.size()], start, ++time_ - start));
    ++time_;
  }

  std::mt19937 random_;
  int time_ = 1;
};

Ticks launchedUnder(const Profile& profile, const std::function<bool(SliceId)>& isWanted) {
  Ticks sum = 0;
  for (const Edge launch : profile.launches) {
    SliceId caller = launch.from;
    while (caller != kNoSlice && !isWanted(caller)) caller = profile.slices.parent[caller];
    if (caller != kNoSlice) sum += profile.slices.length[launch.to];
  }
  return sum;
}

// Decode steps of 1, 2, 1, 2, ... requests. Each runs five layers of two kernels; a gemm takes 10 µs for each request,
// but 60 µs in the fourth step.
std::vector<std::string> servedSteps() {
  std::vector<std::string> events;
  for (int step = 0, id = 1; step < 9; ++step) {
    const int requests = 1 + (step % 2);
    events.push_back(slice(fmt::format("step[DECODE bs={}]", requests), step * 1000, 1000, "user_annotation"));
    for (int layer = 0; layer < 5; ++layer) {
      const int start = (step * 1000) + (layer * 190);
      events.push_back(launched("gemm", start + 1, start + 30, step == 3 ? 60 : 10 * requests, id++));
      events.push_back(launched("softmax", start + 100, start + 130, 2, id++));
    }
  }
  return events;
}

CapturedGraph graphOf(const std::vector<uint64_t>& kernels) {
  CapturedGraph graph;
  for (const uint64_t kernel : kernels)
    graph.launches.push_back({.call = static_cast<CapturedId>(graph.launches.size()), .kernel = kernel});
  return graph;
}

std::vector<ReplayedName> replayOf(const std::vector<uint64_t>& kernels) {
  std::vector<ReplayedName> work(kernels.size());
  std::ranges::transform(kernels, work.begin(), [](uint64_t kernel) { return ReplayedName{.kernel = kernel}; });
  return work;
}

}  // namespace

class OwnersTest : public QObject {
  Q_OBJECT

 private slots:
  void launchedTimeIsThatOfAWalkUpFromEachLaunch() {
    for (unsigned seed = 0; seed < 20; ++seed) {
      const auto profile = loadEvents(RandomStacks(seed).events);
      const LaunchedWork launched(*profile);
      for (SliceId one = 0; one < profile->slices.size(); ++one) {
        if (profile->opOf(one).side == Side::Host)
          QCOMPARE(launched.sumOf(*profile, one).time,
                   launchedUnder(*profile, [&](SliceId caller) { return caller == one; }));
      }
      for (const OpRow& row : opStatistics(*profile, {}, {.sections = {Section::HostOps}, .withLaunched = true})) {
        const Ticks expected =
            launchedUnder(*profile, [&](SliceId caller) { return profile->opOf(caller).name == row.name; });
        QCOMPARE(row.launchedNs.value_or(0), profile->clock.toNs(expected));
      }
    }
  }

  void aRangeAroundBackwardHasTheWorkOfAutogradsThread() {
    const auto profile = loadEvents({slice("step", 0, 500, "user_annotation"), slice("aten::mm", 10, 40),
                                     launched("forward", 20, 1000, 7, 1),
                                     slice("autograd::engine::evaluate_function: MmBackward0", 100, 50, "cpu_op", 2),
                                     launched("backward", 110, 1100, 11, 2, 2)});
    const LaunchedWork launched(*profile);
    QCOMPARE(launched.sumOf(*profile, sliceNamed(*profile, "step")).time, 18'000);
    QCOMPARE(launched.slicesOf(*profile, sliceNamed(*profile, "aten::mm")),
             std::vector{sliceNamed(*profile, "forward")});
  }

  void aRangeThatOutlastsItsFramesLeavesNoBlankRows() {
    const auto profile =
        loadEvents({frame("train.py(1): main", 0, 1000), frame("torch/profiler.py(1): __enter__", 10, 10),
                    frame("torch/_ops.py(1): __call__", 11, 8), slice("layer", 15, 500, "user_annotation"),
                    frame("model.py(1): forward", 30, 400), frame("torch/profiler.py(2): __exit__", 510, 10)});
    QCOMPARE(profile->rowOf(sliceNamed(*profile, "layer")), 1U);
    QCOMPARE(profile->rowOf(sliceNamed(*profile, "model.py(1): forward")), 2U);
    QCOMPARE(profile->slices.parent[sliceNamed(*profile, "torch/profiler.py(1): __enter__")],
             sliceNamed(*profile, "train.py(1): main"));
  }

  void aFoldedStackHasOneRowForEachRunOfLibraryFrames() {
    for (unsigned seed = 0; seed < 20; ++seed) {
      const auto profile = loadEvents(RandomStacks(seed).events);
      const TrackId track = profile->trackOf(static_cast<SliceId>(profile->slices.size() - 1));
      const FoldedStack stack(*profile, track);
      for (SliceId one = profile->tracks[track].slices.begin; one < profile->tracks[track].slices.end; ++one) {
        const SliceId parent = profile->slices.parent[one];
        const bool hidden =
            parent != kNoSlice && profile->opOf(one).isLibraryFrame() && profile->opOf(parent).isLibraryFrame();
        QCOMPARE(std::ranges::count(stack.ids, one), hidden ? 0 : 1);
        QCOMPARE(stack.rowOf(one), parent == kNoSlice ? 0 : stack.rowOf(parent) + (hidden ? 0 : 1));
      }
    }
  }

  void layersAreOneNodeOfTheFlame() {
    const auto profile = loadOne(casePath("attribution/made-up-layers.json"));
    const FlameTree tree = flameTree(
        *profile, {}, {.section = Section::DeviceOps, .basis = FlameRequest::Basis::Modules, .foldLayers = true});
    const FlameNode& experts = named(tree.nodes, "Experts", &FlameNode::scope);
    QCOMPARE(experts.totalNs, 50'000.0);
    QCOMPARE(experts.layers, 5);
    QCOMPARE(tree.nodes[experts.parent].scope, "Layer#1");
  }

  void theDetailsOfAReplayedKernelAreThoseOfItsCapture() {
    const auto profile = loadOne(casePath("attribution/made-up-batch-sizes/run.json"));
    const SliceDetails details = detailsOf(*profile, sliceNamed(*profile, "gemm"));
    QCOMPARE(profile->ops[details.capturedOperator.value()].name, "aten::mm");
    QCOMPARE(details.shape, "float[4,64], float[64,128]");
    QCOMPARE(detailsOf(*profile, sliceNamed(*profile, "extra")).noOperator, std::optional(Unowned::GraphReplay));
  }

  void aLostKernelIsForgivenOnlyWhereAllNamesAreKnown() {
    std::vector<uint64_t> kernels(100);
    std::iota(kernels.begin(), kernels.end(), 1);
    const CapturedGraph withNames = graphOf(kernels);
    const CapturedGraph withoutNames = graphOf(std::vector<uint64_t>(100));
    QVERIFY(fit(withoutNames, replayOf(kernels), true));
    QVERIFY(!fit(withoutNames, replayOf(kernels), false));
    kernels.erase(kernels.begin() + 40);
    QCOMPARE(fit(withNames, replayOf(kernels), true).value().at(40), 41U);
    QVERIFY(!fit(withoutNames, replayOf(kernels), true));
    kernels.pop_back();
    QVERIFY(!fit(withNames, replayOf(kernels), true));
  }

  void repeatsMustBeFourAndCoverHalf() {
    const std::vector<uint32_t> names = {9, 1, 2, 1, 2, 1, 2, 1, 2, 1, 8};
    const Repeats repeats = repeatsIn(names).value();
    QCOMPARE((std::array{repeats.first, repeats.period, repeats.count}), (std::array<size_t, 3>{1, 2, 4}));
    QVERIFY(!repeatsIn(std::span(names).first(8)));
    QVERIFY(!repeatsIn(std::vector<uint32_t>{1, 1, 1, 1, 2, 3, 4, 5, 6}));
  }

  void stepsAreTakenApart() {
    const Document document(loadEvents(servedSteps()));
    const AllSteps steps = allStepsOf(document);
    const PhaseDetails& decode = steps.phases.at(0);
    QCOMPARE(decode.tokensPerSecond.value(), 13 / 9e-3);
    QCOMPARE(decode.bySize.at(1).steps, 4);

    const StepInFocus focus = focusOn(document, steps, 3);
    QCOMPARE(focus.againstMedian.ops.size(), 1U);
    QCOMPARE(focus.againstMedian.ops[0].ns, 300'000.0);
    QCOMPARE(focus.againstMedian.ops[0].medianNs, 50'000.0);
    QCOMPARE(focus.folded.value().repeats, 5);
    QCOMPARE(focus.folded->parts.size(), 2U);
    QCOMPARE(focus.folded->parts[1].row.selfNs, 10'000.0);
  }

  void peaksAreTheUsersThenTheFilesThenTheTables() {
    Device device{.model = "NVIDIA H100 80GB HBM3", .peaks = {.bytesPerSecond = 3e12}};
    QCOMPARE(originText(roofOf(device, {})), "peak compute published for the H100 SXM, bandwidth recorded in the file");
    QCOMPARE(roofOf(device, {.bytesPerSecond = 1e12}).bytesPerSecond, 1e12);
    QCOMPARE(roofOf(device, {}).flopsPerSecond[NumberFormat::Fp4], 0.0);
    QVERIFY(roofOf(ProfileHeader{.devices = {{.model = "NVIDIA L4"}, {.model = "Tesla T4"}}}).empty());
  }
};

QTEST_GUILESS_MAIN(OwnersTest)
#include "owners_test.moc"
