#include <fmt/format.h>

#include <QTest>

#include "model/analysis/device/collectives.h"
#include "model/analysis/device/device_activity.h"
#include "model/text/strings.h"
#include "tests/support/databases.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

// The agent 2 is the second GPU.
std::string commonTables() {
  return "CREATE TABLE rocpd_string_a (id, string); CREATE TABLE rocpd_info_agent_a (id, type, type_index, "
         "product_name, extdata);"
         "INSERT INTO rocpd_string_a VALUES (1, 'HIP_RUNTIME_API'), (2, 'hipLaunchKernel'), (3, "
         "'MARKER_CORE_RANGE_API'), (4, 'roctxThreadRangeA'), (5, 'RCCL_API'), (6, 'ncclAllReduce');"
         "INSERT INTO rocpd_info_agent_a VALUES (0, 'CPU', 0, 'EPYC', '{}'), (2, 'GPU', 1, 'AMD Instinct MI300X', "
         "'{\"cu_count\": 304}');"
         "CREATE TABLE rocpd_info_kernel_symbol_a (id, display_name); CREATE TABLE rocpd_event_a (id, category_id, "
         "stack_id, extdata);"
         "INSERT INTO rocpd_info_kernel_symbol_a VALUES (1, 'ncclDevKernel_Generic_1'), (2, '__amd_rocclr_copyBuffer');"
         "INSERT INTO rocpd_event_a VALUES (1, 1, 5, '{}'), (2, 0, 5, '{}'), (3, 3, 6, '{\"message\": \"forward\"}'), "
         "(4, 5, 7, '{}');";
}

// A range around a call of RCCL around a launch, on a clock that no double holds.
std::string schema3(const std::string& more = "") {
  return databaseOf(
      commonTables() +
      "CREATE TABLE rocpd_region_a (start, end, pid, tid, name_id, event_id);"
      "INSERT INTO rocpd_region_a VALUES (20, 30, 9, 9, 2, 1), (1, 50, 9, 9, 4, 3), (10, 40, 9, 9, 6, 4);"
      "CREATE TABLE rocpd_kernel_dispatch_a (start, end, pid, agent_id, queue_id, stream_id, kernel_id, event_id);"
      "INSERT INTO rocpd_kernel_dispatch_a VALUES (35, 136, 9, 2, 1, 1, 1, 2);" +
      more +
      "UPDATE rocpd_region_a SET start = start + (1 << 55), end = end + (1 << 55);"
      "UPDATE rocpd_kernel_dispatch_a SET start = start + (1 << 55), end = end + (1 << 55);");
}

std::string schema4() {
  return databaseOf(commonTables() +
                    "CREATE TABLE rocpd_info_category_a AS SELECT id, string AS name FROM rocpd_string_a; DELETE FROM "
                    "rocpd_string_a WHERE id % 2 = 1;"
                    "CREATE TABLE rocpd_timestamp_a (id, value); INSERT INTO rocpd_timestamp_a VALUES (1, 20), (2, "
                    "30), (3, 1), (4, 50), (5, 10), (6, 40), (7, 35), (8, 136);"
                    "CREATE TABLE rocpd_track_a (id, pid, tid, agent_id, queue_id, stream_id); INSERT INTO "
                    "rocpd_track_a VALUES (1, 9, 9, NULL, NULL, NULL), (2, 9, 9, 2, 1, 1);"
                    "CREATE TABLE rocpd_region_a (start_id, end_id, track_id, name_id, event_id); INSERT INTO "
                    "rocpd_region_a VALUES (1, 2, 1, 2, 1), (3, 4, 1, 4, 3), (5, 6, 1, 6, 4);"
                    "CREATE TABLE rocpd_kernel_dispatch_a (start_id, end_id, track_id, kernel_id, event_id); INSERT "
                    "INTO rocpd_kernel_dispatch_a VALUES (7, 8, 2, 1, 2);");
}

}  // namespace

class RocpdTest : public QObject {
  Q_OBJECT

 private slots:
  void bothSchemasReadAlike() {
    for (const std::string& bytes : {schema3(), schema4()}) {
      const auto profile = loadBytes(bytes);
      QCOMPARE(profile->format, "rocpd");
      QCOMPARE(profile->devices.at(0).name, "GPU 1");
      QCOMPARE(profile->devices[0].computeUnits, 304);
      QCOMPARE(rowNamed(*profile, "forward", {}, GroupBy::Annotation).selfNs, 101.0);
      QCOMPARE(collectiveRows(*profile, {}, {}).at(0).kind, CollectiveKind::AllReduce);
    }
  }

  void manyStreamsGoByQueue() {
    std::string copies;
    for (int stream = 2; stream <= 40; ++stream)
      copies += fmt::format("INSERT INTO rocpd_kernel_dispatch_a VALUES ({0}00, {0}10, 9, 2, 1, {0}, 2, 0);", stream);
    const auto profile = loadBytes(schema3(copies));
    QCOMPARE(profile->tracks.size(), 2);
    const DeviceTimes times = deviceActivity(*profile).at(0).times;
    QCOMPARE(times.streams, 40.0);
    QCOMPARE(times.kernels, 1.0);
    QCOMPARE(times.copyNs, 390.0);
  }

  void countersAreSummedAndWarnedOf() {
    const auto profile = loadBytes(
        schema3("CREATE TABLE rocpd_info_pmc_a (id, name); INSERT INTO rocpd_info_pmc_a VALUES (1, 'SQ_WAVES');"
                "CREATE TABLE rocpd_pmc_event_a (event_id, pmc_id, value); INSERT INTO rocpd_pmc_event_a VALUES (2, 1, "
                "3), (2, 1, 4);"));
    QCOMPARE(measureOf(*profile, "ncclDevKernel_Generic_1", "SQ_WAVES"), 7.0);
    QVERIFY(warnsOf(*profile, "one at a time"));
  }

  void aFreeIsMatchedByItsAddress() {
    const auto profile = loadBytes(
        schema3("CREATE TABLE rocpd_memory_allocate_a (start, end, pid, type, level, address, size, agent_id);"
                "INSERT INTO rocpd_memory_allocate_a VALUES (5, 6, 9, 'FREE', 'REAL', 16, 0, NULL), (1, 2, 9, 'ALLOC', "
                "'REAL', 16, 100, 2), (3, 4, 9, 'ALLOC', 'REAL', 32, 20, 2), (3, 4, 9, 'ALLOC', 'REAL', 48, 7, 0);"));
    QVERIFY(std::ranges::equal(seriesNamed(*profile, "GPU 1 memory allocated").samples, std::array{100.0, 120.0, 20.0},
                               {}, &Sample::value));
  }

  void theTablesDecideTheFormat() {
    const auto profile = loadBytes(schema3("CREATE TABLE note_on_StringIds (text);"));
    QCOMPARE(profile->format, "rocpd");
  }

  void itsNeighboursAreNamed() {
    const std::vector<std::pair<std::string, const char*>> neighbours = {
        {databaseOf("CREATE TABLE rocpd_op (id); CREATE TABLE rocpd_string (id);"), "rpd tracer"},
        {databaseOf("CREATE TABLE KERN (id);"), "first rocprof"},
        {databaseOf("CREATE TABLE compute_kernel (id);"), "rocprof-compute"},
        {"{\"rocprofiler-sdk-tool\": [{}]}", "JSON of rocprofv3"},
        {"Kind,Kernel_Name,Correlation_Id,Start_Timestamp\nKERNEL_DISPATCH,a,1,2\n", "CSV table"}};
    for (const auto& [bytes, name] : neighbours) {
      const LoadFailure failure = loadAll(writeFile("neighbour", bytes)).failures.at(0);
      QVERIFY2(contains(failure.cause, name) && contains(failure.advice, "rocprofv3 --runtime-trace"), name);
    }
  }
};

QTEST_GUILESS_MAIN(RocpdTest)
#include "rocpd_test.moc"
