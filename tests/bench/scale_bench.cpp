// Measures what no command shows, and prints JSON.
//   scale_bench frames|scroll|analyses SLICES TRACKS   on a profile that is made up in memory
//   scale_bench open FILE                              memory, arguments and cancelling
//   scale_bench slider FILE                            a prediction, once the graph is there
//   scale_bench bundle FILE DISPATCHES                 writes an IREE bundle
#include <fmt/format.h>
#include <unistd.h>

#include <QApplication>
#include <fstream>
#include <future>
#include <random>

#include "model/analysis/ops/breakdown.h"
#include "model/analysis/query/slice_set.h"
#include "model/base/platform/memory.h"
#include "model/derive/derive.h"
#include "model/profile/profile_builder.h"
#include "model/session/document_path.h"
#include "model/session/opening.h"
#include "tests/bench/frames.h"
#include "tests/support/bundle.h"

namespace opscope::bench {
namespace {

constexpr uint32_t kOps = 200;

std::mt19937 sameEachTime() { return std::mt19937(kOps); }  // NOLINT(bugprone-random-generator-seed)

// Calls that each hold three others, of varied lengths and with gaps.
std::shared_ptr<const Profile> madeUp(size_t slices, size_t tracks) {
  ProfileBuilder builder;
  for (uint32_t op = 0; op < kOps; ++op)
    builder.addOp({.name = fmt::format("aten::operator_{}", op), .opClass = kOpClasses[op % kOpClasses.size()]});
  const GroupId group = builder.addGroup({"Host"});
  std::mt19937 random = sameEachTime();
  for (size_t number = 0; number < tracks; ++number) {
    TrackDraft& track = builder.addTrack(group, fmt::format("Thread {}", number));
    for (Ticks time = 0; track.slices.size() < slices / tracks;) {
      const auto unit = static_cast<Ticks>(100 + (random() % 2000));
      track.slices.append({time, 7 * unit, static_cast<OpId>(random() % kOps)});
      for (const Ticks child : {1, 3, 5})
        track.slices.append({time + (child * unit), unit, static_cast<OpId>(random() % kOps)});
      time += 8 * unit;
    }
  }
  Profile profile = std::move(builder).finish({}).value();
  derive(profile);
  return std::make_shared<const Profile>(std::move(profile));
}

template <typename Work>
double medianMsOf(Work work) {
  std::vector<double> times(7);
  for (double& time : times) time = millisecondsOf(work);
  return percentile(times, 50);
}

std::string analyses(const Profile& profile) {
  const Scope nearlyAll{TimeRange{1000, profile.duration - 1000}};
  const Query query = Query::parse("operator").value();  // The worst case: every slice is a hit.
  return fmt::format(R"({{"statistics_ms": {:.1f}, "search_ms": {:.1f}, "naive_ms": {:.2f}}})",
                     medianMsOf([&] { firstOpReport(profile, nearlyAll, std::nullopt, GroupBy::Name); }),
                     medianMsOf([&] { search(profile, query); }), naiveFrameMs());
}

double residentBytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double slowestArgumentMs(const Profile& profile) {
  std::mt19937 random = sameEachTime();
  double slowest = 0;
  for (int turn = 0; turn < 1000 && !profile.slices.locator.empty(); ++turn) {
    const auto slice = static_cast<SliceId>(random() % profile.slices.size());
    const auto& source = profile.tracks[profile.trackOf(slice)].arguments;
    if (source)
      slowest = std::max(slowest, millisecondsOf([&] { source->read(profile.slices.locator[slice]).IgnoreError(); }));
  }
  return slowest;
}

std::string opening(const std::string& path) {
  const double naiveMs = naiveFrameMs();
  const double before = residentBytes();
  Progress whole;
  Opened opened;
  const double loadMs = millisecondsOf([&] { opened = openDocuments({path}, {}, whole); });
  const Profile& profile = opened.documents.at(0).profile();
  auto events = static_cast<double>(profile.slices.size());
  for (const Series& series : profile.series) events += static_cast<double>(series.samples.size());
  const double perEvent = (residentBytes() - before) / events;
  const double argumentMs = slowestArgumentMs(profile);
  opened = {};
  double cancelMs = 0;
  for (int tenth = 0; tenth < 10; ++tenth) {
    Progress progress;
    auto loading = std::async(std::launch::async, [&] { openDocuments({path}, {}, progress); });
    loading.wait_for(std::chrono::duration<double, std::milli>(loadMs * (tenth + 0.5) / 10));
    progress.cancelled = true;
    cancelMs = std::max(cancelMs, millisecondsOf([&] { loading.get(); }));
  }
  return fmt::format(R"({{"load_ms": {:.0f}, "bytes_per_event": {:.1f}, "argument_ms": {:.3f}, "cancel_ms": {:.1f}, )"
                     R"("loaded_mb": {:.1f}, "left_mb": {:.1f}, "naive_ms": {:.2f}}})",
                     loadMs, perEvent, argumentMs, cancelMs, perEvent * events / 1e6, (residentBytes() - before) / 1e6,
                     naiveMs);
}

std::string slider(const std::string& path) {
  Progress progress;
  Opened opened;
  const double loadMs = millisecondsOf([&] { opened = openDocuments({path}, {}, progress); });
  const std::shared_ptr<const DocumentPath> replays = opened.documents.at(0).path().value();
  const std::array changes = {Change::speedup("op:aten::=2").value(), Change::speedup("host=2").value()};
  return fmt::format(R"({{"load_ms": {:.0f}, "slider_ms": {:.1f}}})", loadMs,
                     medianMsOf([&] { replays->predict(changes).IgnoreError(); }));
}

void writeBundle(const std::string& path, size_t dispatches) {
  constexpr size_t kInAChunk = 4096;
  test::Bundle bundle;
  for (uint32_t op = 0; op < kOps; ++op) bundle.function(op, fmt::format("main_dispatch_{}_matmul", op));
  bundle.clocks(1'000'000);
  std::mt19937 random = sameEachTime();
  std::vector<test::BundleRecord> records;
  for (uint64_t done = 0, tick = 1000; done < dispatches; ++done, tick += 20) {
    const uint64_t start = std::exchange(tick, tick + 100 + (random() % 2000));
    records.push_back(test::Bundle::dispatch(static_cast<uint32_t>(done % kOps), start, tick, (done / kOps) + 1));
    if (records.size() == kInAChunk || done + 1 == dispatches)
      bundle.chunk("dispatch-events", std::exchange(records, {}));
  }
  std::ofstream(path, std::ios::binary) << bundle.finish();
}

std::string run(const std::vector<std::string>& words) {
  if (words.at(0) == "open") return opening(words.at(1));
  if (words.at(0) == "slider") return slider(words.at(1));
  if (words.at(0) == "bundle") {
    writeBundle(words.at(1), std::stoul(words.at(2)));
    return "{}";
  }
  const auto profile = madeUp(std::stoul(words.at(1)), std::stoul(words.at(2)));
  if (words[0] == "analyses") return analyses(*profile);
  return driveTimeline(Document(profile), words[0] == "scroll" ? Script::Scroll : Script::ZoomAndPan);
}

}  // namespace
}  // namespace opscope::bench

int main(int argc, char** argv) try {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  opscope::returnLargeBlocksWhenFreed();
  const QApplication application(argc, argv);
  fmt::print("{}\n", opscope::bench::run({argv + 1, argv + argc}));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
