#include <fmt/format.h>

#include <QTest>
#include <filesystem>
#include <random>

#include "model/analysis/device/collectives.h"
#include "model/analysis/ops/slice_details.h"
#include "model/digest/compare/comparison.h"
#include "model/digest/writer.h"
#include "model/text/strings.h"
#include "tests/support/databases.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

// The process 1, and its thread 2.
constexpr int64_t kPid = int64_t{1} << 24;
constexpr int64_t kTid = kPid + 2;

// One launch at 1,000 ns of a kernel that takes 500.
std::string exportWith(const std::string& more) {
  return databaseOf(fmt::format(
      "CREATE TABLE StringIds (id, value); CREATE TABLE META_DATA_EXPORT (name, value);"
      "INSERT INTO StringIds VALUES (1, 'void <unnamed>::scale<(int)4>(T1)'), (2, 'cudaLaunchKernel_v7000'), (3, "
      "'_Z5scaleILi4EEvi'), (4, 'TOKEN=secret');"
      "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId, globalPid, "
      "demangledName, mangledName, gridX);"
      "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1100, 1600, 0, 7, 1, {0}, 1, 3, 64);"
      "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, eventClass, globalTid, correlationId, nameId);"
      "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1000, 1050, 0, {1}, 1, 2), (1000, 1050, 67, {1}, 1, 2);"
      "CREATE TABLE NVTX_EVENTS (start, end, eventType, text, globalTid, domainId, jsonText); {2}",
      kPid, kTid, more));
}

std::string range(int start, int end, std::string_view text, int domain = 0, std::string_view payload = "",
                  int64_t tid = kTid) {
  return fmt::format("INSERT INTO NVTX_EVENTS VALUES ({}, {}, 59, '{}', {}, {}, '{}');", start, end, text, tid, domain,
                     payload);
}

std::string faultOf(const std::string& path) {
  const LoadResult result = loadAll(path);
  return result.failures.empty() ? "" : result.failures[0].cause + ' ' + result.failures[0].advice;
}

}  // namespace

class NsysTest : public QObject {
  Q_OBJECT

 private slots:
  void aCallIsTiedToItsKernelAndListedOnce() {
    const auto profile = loadBytes(exportWith(""));
    QCOMPARE(profile->format, "nsys");
    QCOMPARE(rowNamed(*profile, "cudaLaunchKernel").count, 1);
    const SliceId work = sliceNamed(*profile, "void <unnamed>::scale<(int)4>(T1)");
    QCOMPARE(profile->launchOf(work), sliceNamed(*profile, "cudaLaunchKernel"));
    QCOMPARE(profile->shortNameOf(profile->opOf(work).name), "scale");
    QCOMPARE(named(detailsOf(*profile, work).arguments, "gridX").value, "64");
  }

  void annotationsAreProjectedAndOperatorsKeepTheirShapes() {
    const auto profile = loadBytes(
        exportWith(range(900, 1090, "outer") + range(950, 1080, "inner") +
                   range(960, 1070, "aten::mm, seq = 3, op_id = 9, sizes = [[2, 3], [3, 4]], input_op_ids = [(0,0)]") +
                   range(1091, 1095, "idle")));
    const Track& stream = profile->tracks[0];
    QCOMPARE(stream.slices.size(), 3);
    for (SliceId slice = stream.slices.begin; slice < stream.slices.end; ++slice)
      QCOMPARE(profile->slices.range(slice), (TimeRange{200, 700}));
    const SliceId product = sliceNamed(*profile, "aten::mm");
    QCOMPARE(profile->shapes[profile->slices.shape[product]], "[2,3], [3,4]");
    QVERIFY(profile->estimates.empty());  // A range has no types, so its bytes and its peak are not known.
  }

  void theBackwardPassIsTiedBySequenceNumbers() {
    const auto profile = loadBytes(
        exportWith(range(100, 200, "aten::mm, seq = 3") + range(900, 1090, "MmBackward0, seq = 3", 0, "", kTid + 1)));
    QCOMPARE(profile->gradients.into(sliceNamed(*profile, "MmBackward0"))[0].from, sliceNamed(*profile, "aten::mm"));
  }

  void aGroupOfCallsGivesItsKernelItsSize() {
    const std::string part = "{\"NCCL communicator ID\":7,\"Message size [bytes]\":100}";
    const auto profile = loadBytes(
        exportWith(range(10, 20, "ncclCommInitRank", 1, "{\"NCCL communicator ID\":7,\"Rank\":3,\"No. of ranks\":4}") +
                   range(800, 810, "ncclGroupStart", 1) + range(820, 830, "ncclAllGather", 1, part) +
                   range(840, 850, "ncclAllGather", 1, part) + range(990, 1060, "ncclGroupEnd", 1)));
    const CollectiveRow row = collectiveRows(*profile, {}, {}).at(0);
    QCOMPARE(row.kind, CollectiveKind::AllGather);
    QCOMPARE(row.bytes, 800.0);
    QCOMPARE(profile->rank, 3);
  }

  void aKernelMatchesKinetosSpellingOfIt() {
    const std::shared_ptr<const Digest> baseline =
        loadAll(writeFile("kineto", traceOf({launched("void scale<4>(int)", 0, 2, 0.5, 1)}))).profiles.at(0).asDigest();
    const Comparison comparison =
        compared({&baseline, 1}, *loadAll(writeFile("export", exportWith(""))).profiles.at(0).asDigest());
    QCOMPARE(comparison.items.size(), 2);
  }

  void rowsWithoutUsableTimesAreCounted() {
    const auto profile =
        loadBytes(exportWith(fmt::format("INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (5, 1, 0, 7, 2, {0}, 1, 3, 1), "
                                         "(0, 0, 0, 7, 3, {0}, 1, 3, 1), (NULL, 1, 0, 7, 4, {0}, 1, 3, 1);"
                                         "INSERT INTO NVTX_EVENTS VALUES (900, NULL, 59, 'open', {1}, 0, NULL);",
                                         kPid, kTid)));
    QVERIFY(warnsOf(*profile, "out of range (3 events)"));
    QVERIFY(warnsOf(*profile, "never end"));
    QCOMPARE(profile->slices.length[sliceNamed(*profile, "open (unfinished)")], 700);
  }

  void viewsAndComputedColumnsAreNotRun() {
    const auto profile = loadBytes(exportWith(fmt::format(
        "CREATE VIEW CUPTI_ACTIVITY_KIND_MEMSET AS SELECT * FROM CUPTI_ACTIVITY_KIND_KERNEL;"
        "CREATE TABLE PROCESSES (globalPid, name AS ('computed')); INSERT INTO PROCESSES (globalPid) VALUES ({});",
        kPid)));
    QCOMPARE(profile->slices.size(), 2);
    QCOMPARE(profile->groups.back().name, "Process 1");
  }

  void theEnvironmentIsNeverRead() {
    const LoadResult result =
        loadAll(writeFile("private", exportWith("CREATE TABLE META_DATA_CAPTURE (name, value); INSERT INTO "
                                                "META_DATA_CAPTURE VALUES ('ENVIRONMENT_VARIABLE', 'TOKEN=secret');")));
    const Profile& profile = *result.profiles.at(0);
    std::string all = digest::serialise(*result.profiles[0].asDigest());
    for (SliceId slice = 0; slice < profile.slices.size(); ++slice) {
      for (const Property& argument : detailsOf(profile, slice).arguments) all += argument.value;
    }
    QVERIFY(contains(all, "cudaLaunchKernel"));
    QVERIFY(!contains(all, "secret"));
  }

  void whatIsMissingIsSaid() {
    const std::string whole = exportWith("");
    QVERIFY(contains(faultOf(writeFile("cut", whole.substr(0, whole.size() - 1024))), "cut short or damaged"));
    QVERIFY(warnsOf(*loadBytes(exportWith("DROP TABLE CUPTI_ACTIVITY_KIND_KERNEL;")), "no work of a GPU"));
    QVERIFY(contains(
        faultOf(writeFile(
            "empty", exportWith("DROP TABLE CUPTI_ACTIVITY_KIND_KERNEL; DROP TABLE CUPTI_ACTIVITY_KIND_RUNTIME;"))),
        "-t cuda,nvtx"));
    QVERIFY(contains(faultOf(writeFile("other", databaseOf("CREATE TABLE books (title);"))), "neither"));
  }

  void aReportOpensItsExportOrSaysHowToMakeIt() {
    const std::string report = writeFile("my run.nsys-rep", "NVIDIA Tegra Profiler Report 2026.1");
    QVERIFY(contains(faultOf(report), "nsys export --type sqlite"));
    QVERIFY(contains(faultOf(report), "/my run.nsys-rep'"));
    const std::string exported = writeFile("my run.sqlite", exportWith(""));
    QVERIFY(loadOne(report)->warnings.empty());
    std::filesystem::last_write_time(exported, std::filesystem::last_write_time(report) - std::chrono::hours(1));
    QVERIFY(warnsOf(*loadOne(report), "earlier capture"));
  }

  void damageIsReadOrRefused() {
    const std::string whole = exportWith(range(900, 1090, "outer"));
    int refused = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
      std::mt19937 random(seed);
      std::string bytes = whole;
      for (int change = 0; change < 20; ++change)
        bytes[16 + (random() % (bytes.size() - 16))] = static_cast<char>(random());
      const LoadResult result = loadContent("damaged", bytes, {}, progress_);
      QCOMPARE(result.profiles.size() + result.failures.size(), 1);
      refused += static_cast<int>(result.failures.size());
    }
    QVERIFY(refused > 0 && refused < 200);
  }

 private:
  Progress progress_;
};

QTEST_GUILESS_MAIN(NsysTest)
#include "nsys_test.moc"
