#include <fmt/format.h>

#include <QTest>
#include <random>

#include "model/base/errors.h"
#include "model/session/document_path.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::shared_ptr<const DocumentPath> pathOf(const std::vector<std::string>& events) {
  return Document(loadEvents(events)).path().value();
}

std::string correlated(int correlation) { return fmt::format(R"("args": {{"correlation": {}}})", correlation); }

std::string call(std::string_view name, double start, double length, int correlation = 0, int tid = 1) {
  return slice(name, start, length, "cuda_runtime", tid, correlated(correlation));
}

std::string copy(std::string_view name, double start, double length, int correlation) {
  return fmt::format(R"({{"ph": "X", "cat": "gpu_memcpy", "name": "{}", "pid": 0, "tid": 7, "ts": {}, "dur": {}, {}}})",
                     name, start, length, correlated(correlation));
}

double microsecondsOf(const DocumentPath& path, PathKind kind) { return path.path.mean.kinds[kind] / 1000; }

double predictedMicroseconds(const DocumentPath& path, const absl::StatusOr<Change>& change) {
  return path.predict({&change.value(), 1}).value().predictedNs / 1000;
}

bool warns(const DocumentPath& path, std::string_view part) {
  return std::ranges::any_of(path.caveats, [&](const std::string& caveat) { return contains(caveat, part); });
}

// The host launches 1,000 µs of work, waits for it, and then works for 500 µs itself.
std::vector<std::string> launchWaitAndWork() {
  return {call("cudaLaunchKernel", 0, 10, 1), kernel("gemm", 13, 1000, 7, correlated(1)), slice("aten::item", 10, 1006),
          call("cudaStreamSynchronize", 10, 1006), slice("aten::add", 1016, 500)};
}

std::vector<std::string> randomEvents(std::mt19937& random) {
  constexpr std::array kCalls = {"cudaLaunchKernel",      "cudaLaunchKernel",      "cudaMemcpy",
                                 "cudaStreamSynchronize", "cudaDeviceSynchronize", "cudaEventSynchronize",
                                 "cudaEventRecord",       "cudaStreamWaitEvent"};
  constexpr std::array kOps = {"aten::mm", "autograd::engine::evaluate_function: MmBackward0", "ProfilerStep#1",
                               "ProfilerStep#2", "wait"};
  const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
  std::vector<std::string> events = {launched("gemm", 0, 10, 10, 100)};
  for (int id = 1; id < 40; ++id) {
    const int name = below(kCalls.size());
    events.push_back(call(kCalls[name], below(2000), below(3) * below(100), id, 1 + below(2)));
    events.push_back(slice(kOps[below(kOps.size())], below(2000), below(300), "cpu_op", 1 + below(3)));
    if (name < 2)
      events.push_back(kernel(name == 0 ? "gemm" : "ncclDevKernel_AllReduce", below(2000), below(200), 7 + below(3),
                              correlated(id)));
    if (name == 2) events.push_back(copy("Memcpy DtoH (Device -> Pageable)", below(2000), below(50), id));
  }
  return events;
}

}  // namespace

class PathTest : public QObject {
  Q_OBJECT

 private slots:
  void aWaitForTheDeviceIsNoWorkOfTheHost() {
    const auto path = pathOf(launchWaitAndWork());
    QCOMPARE(microsecondsOf(*path, PathKind::Compute), 1000.0);
    QCOMPARE(microsecondsOf(*path, PathKind::Host), 500.0);
    QCOMPARE(microsecondsOf(*path, PathKind::Runtime), 10.0);
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("host=inf")), 1006.0);
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("kernel:gemm=2")), 1016.0);
    QCOMPARE(predictedMicroseconds(*path, Change::withoutSync("aten::item")), 1013.0);
  }

  void aBlockingCopyWaitsForItsStream() {
    const auto path = pathOf({call("cudaLaunchKernel", 0, 10, 1), kernel("gemm", 13, 1000, 7, correlated(1)),
                              call("cudaMemcpy", 10, 1110, 2), copy("Memcpy DtoH (Device -> Pageable)", 1016, 100, 2)});
    QCOMPARE(microsecondsOf(*path, PathKind::Compute), 1000.0);
    QCOMPARE(microsecondsOf(*path, PathKind::Copy), 100.0);
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("kernel:gemm=2")), 620.0);
  }

  void whatNothingExplainsIsHeldFixed() {
    const auto path = pathOf({launched("gemm", 0, 20, 100, 1), launched("gemm", 30, 1120, 100, 2)});
    QVERIFY(microsecondsOf(*path, PathKind::Unexplained) > 990);
    QVERIFY(predictedMicroseconds(*path, Change::speedup("device=inf")) > 990);
    QVERIFY(warns(*path, "not in this trace"));
  }

  void aHostOnlyRunFollowsItsThreads() {
    const auto path = pathOf({slice("ProfilerStep#1", 0, 1200, "user_annotation"), slice("aten::mm", 0, 100),
                              slice("gloo:all_reduce", 110, 980, "user_annotation", 2), slice("aten::add", 1100, 100)});
    QCOMPARE(microsecondsOf(*path, PathKind::Comm), 980.0);
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("class:comm=2")), 710.0);
    QVERIFY(warns(*path, "between threads are inferred"));
  }

  void aThreadThatWorksBesideTheMainOneIsNotOnThePath() {
    const auto path = pathOf({slice("ProfilerStep#1", 0, 1000, "user_annotation"), slice("aten::mm", 0, 1000),
                              slice("aten::pin_memory", 100, 890, "cpu_op", 2)});
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("op:pin_memory=inf")), 1000.0);
  }

  void aCycleIsBrokenAndSaid() {
    // The stream runs the second launch's work first, although the host waited for the first one's before making it.
    const auto path = pathOf({call("cudaLaunchKernel", 0, 5, 1), call("cudaDeviceSynchronize", 10, 300),
                              call("cudaLaunchKernel", 320, 5, 2), kernel("second", 20, 100, 7, correlated(2)),
                              kernel("first", 121, 180, 7, correlated(1))});
    QCOMPARE(path->graph.basis.cycles, 1);
    QVERIFY(warns(*path, "cycle"));
    QCOMPARE(path->predict({}).value().predictedNs, 325'000.0);
  }

  // The host takes 100 µs a step and the device 300, from a start that is far behind.
  void aGainThatOnlyABacklogAllowsIsSaid() {
    std::vector<std::string> events = {launched("earlier", 0, 10, 2000, 100)};
    for (int step = 1; step <= 4; ++step) {
      events.push_back(slice(fmt::format("ProfilerStep#{}", step), step * 100, 100, "user_annotation"));
      events.push_back(launched("gemm", (step * 100) + 10, 1710 + (step * 300), 300, step));
    }
    const auto path = pathOf(events);
    const auto caveatsOf = [&](const char* text) {
      return path->predict(std::array{Change::speedup(text).value()}).value().caveats;
    };
    QVERIFY(caveatsOf("kernel:gemm=2").empty());
    QVERIFY(contains(caveatsOf("kernel:gemm=10").at(0), "The host alone needs about 100\u00A0µs"));
  }

  void aWaitIsInferredWhereNoneIsEverRecorded() {
    const auto submitting = [](std::string_view name) {
      return pathOf({call(name, 0, 10, 1), kernel("gemm", 13, 1000, 7, correlated(1)), call(name, 1020, 10, 2),
                     kernel("gemm", 1033, 1000, 7, correlated(2))});
    };
    const auto silent = submitting("submit");
    QCOMPARE(microsecondsOf(*silent, PathKind::Compute), 2000.0);
    QVERIFY(warns(*silent, "this trace records none"));
    QCOMPARE(microsecondsOf(*submitting("cudaLaunchKernel"), PathKind::Compute), 1000.0);
  }

  void aWatchdogsPollBesideTheBackwardPassIsNotWaitedFor() {
    const auto path =
        pathOf({slice("ProfilerStep#1", 0, 1000, "user_annotation"), slice("backward", 0, 1000, "user_annotation"),
                slice("autograd::engine::evaluate_function: MmBackward0", 0, 1000, "cpu_op", 2),
                slice("poll", 900, 1, "cpu_op", 3)});
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("op:MmBackward0=2")), 500.0);
  }

  void anExecutorWaitsForItsPool() {
    const auto path = pathOf({slice("Run", 0, 1000, "runtime"), slice("aten::mm", 10, 400, "cpu_op", 2),
                              slice("aten::mm", 10, 980, "cpu_op", 3)});
    QCOMPARE(predictedMicroseconds(*path, Change::speedup("class:matmul=2")), 510.0);
  }

  void suggestionsNameNoLaunchCallAndNoClassOfAnnotations() {
    for (const auto& path : {pathOf({launched("gemm", 0, 20, 100, 1)}),
                             pathOf({slice("forward", 0, 100, "user_annotation"), slice("aten::mm", 0, 10)})}) {
      for (const Prediction& one : path->suggest()) {
        const std::string change = spellingOf(one.matches[0].change);
        QVERIFY2(!contains(change, "cudaLaunchKernel") && !contains(change, "class:other"), change.c_str());
      }
    }
  }

  void missingLaunchesAreSaid() {
    const absl::Status none = Document(loadEvents({slice("aten::mm", 0, 10), kernel("gemm", 5, 10)})).path().status();
    QVERIFY(contains(adviceOf(none), "ProfilerActivity.CPU"));
    const absl::Status noWork = Document(loadEvents({call("cudaLaunchKernel", 0, 10, 1)})).path().status();
    QVERIFY(contains(adviceOf(noWork), "ProfilerActivity.CUDA"));
    QVERIFY(warns(*pathOf({launched("gemm", 0, 20, 100, 1), kernel("gemm", 121, 100, 7, correlated(2))}),
                  "launch of 1 device op is not recorded"));
  }

  void aChangeThatMatchesNothingIsRefused() {
    const auto path = pathOf(launchWaitAndWork());
    for (const auto& change :
         {Change::speedup("op:GEMM=2"), Change::speedup("class:conv=2"), Change::speedup("input=inf"),
          Change::speedup("kernel:aten::add=2"), Change::withoutSync("aten::add"), Change::likeMedian("0")}) {
      const absl::Status status = path->predict({&change.value(), 1}).status();
      QVERIFY2(contains(std::string(status.message()), spellingOf(*change)), spellingOf(*change).c_str());
    }
  }

  void changesAreSpeltAsTheyAreRead() {
    for (const char* text : {"host=inf", "class:comm=0.5", "op:a=b=2", "module:^Linear_\\d+$=1.25"})
      QCOMPARE(spellingOf(Change::speedup(text).value()), text);
    for (const char* text : {"host", "host=0", "host=-1", "host=nan", "host:x=2", "op=2", "op:=2", "op:(=2",
                             "class:gemm=2", "like-median=2"})
      QVERIFY2(!Change::speedup(text).ok(), text);
  }

  void aNameIsNoExpression() {
    const auto path = pathOf({slice("a.b(c)", 0, 100), slice("axbc", 100, 100)});
    const Change change = Change::named(Change::Target::Op, "a.b(c)", 2);
    QCOMPARE(predictedMicroseconds(*path, change), 150.0);
    QCOMPARE(titleOf(change, *path->profile), "“a.b(c)” 2× as fast");
  }

  void predictionsAreRounded() {
    const Prediction prediction{.measuredNs = 150.4e6, .predictedNs = 118.26e6};
    QCOMPARE(prediction.predictedText(), "118\u00A0ms");
    QCOMPARE(prediction.gainText(), "21%");
  }

  void rowsGetTheirTimeOnThePath() {
    std::vector<std::string> events = launchWaitAndWork();
    events.push_back(call("cudaLaunchKernel", 1100, 5, 2));
    events.push_back(kernel("gemm", 1108, 50, 7, correlated(2)));
    const auto path = pathOf(events);
    OpReport report = opReport(*path->profile, {}, Section::DeviceOps, GroupBy::Name);
    path->addTimesTo(report, {});
    QCOMPARE(report.rows.at(0).selfNs, 1'050'000.0);
    QCOMPARE(report.rows[0].pathNs, std::optional(1'000'000.0));
  }

  void thePredictedRunHasItsSlicesMoved() {
    const Document predicted =
        pathOf(launchWaitAndWork())->predictedDocument(std::array{Change::speedup("device=2").value()}).value();
    const Profile& profile = predicted.profile();
    QCOMPARE(profile.slices.range(sliceNamed(profile, "gemm")), (TimeRange{13'000, 513'000}));
    QCOMPARE(profile.slices.range(sliceNamed(profile, "aten::add")), (TimeRange{516'000, 1'016'000}));
  }

  // The times are random, so they contradict each other in every way.
  void anyTraceReplaysExactlyAndNeverSlowerWhenSpedUp() {
    for (unsigned seed = 0; seed < 200; ++seed) {
      std::mt19937 random(seed);
      const auto path = pathOf(randomEvents(random));
      const PathGraph& graph = path->graph;
      const Column<Ticks> same = replay(graph, Speeds(graph));
      QVERIFY2(std::ranges::equal(same, graph.nodes, {}, {}, &PathGraph::Node::time),
               qPrintable(QString::number(seed)));
      for (const StepPath& step : path->path.steps)
        QCOMPARE(step.kinds.wholeNs(), static_cast<double>(step.range.length()));
      for (const Prediction& one : path->suggest()) {
        Speeds speeds(graph);
        QVERIFY(speeds.apply(one.matches[0].change).ok());
        QVERIFY2(std::ranges::equal(replay(graph, speeds), same, std::less_equal()), qPrintable(QString::number(seed)));
      }
    }
  }
};

QTEST_GUILESS_MAIN(PathTest)
#include "path_test.moc"
