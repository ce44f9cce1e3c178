#include <QTest>
#include <filesystem>
#include <fstream>
#include <variant>

#include "model/analysis/ops/roofline.h"
#include "model/analysis/ops/slice_details.h"
#include "model/io/input.h"
#include "model/producers/xla/names.h"
#include "model/text/strings.h"
#include "proto/xplane.pb.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using Stats = std::vector<std::pair<std::string, std::variant<int64_t, std::string>>>;

// Gives every name and stat an id of its own, negative for names, since ids need be neither small nor positive.
class PlaneWriter {
 public:
  PlaneWriter(xplane::XSpace& space, const std::string& name) : plane_(space.add_planes()) { plane_->set_name(name); }

  void describe(const Stats& stats) { write(stats, *plane_->mutable_stats()); }
  PlaneWriter& line(const std::string& name, int64_t timestampNs = 0) {
    line_ = plane_->add_lines();
    line_->set_name(name);
    line_->set_timestamp_ns(timestampNs);
    return *this;
  }
  xplane::XEvent& add(const std::string& name, int64_t startNs, int64_t lengthNs, const Stats& own = {},
                      const Stats& shared = {}) {
    auto* entry = plane_->add_event_metadata();
    entry->set_key(-plane_->event_metadata_size());
    entry->mutable_value()->set_name(name);
    write(shared, *entry->mutable_value()->mutable_stats());
    xplane::XEvent& event = *line_->add_events();
    event.set_metadata_id(entry->key());
    event.set_offset_ps(startNs * 1000);
    event.set_duration_ps(lengthNs * 1000);
    write(own, *event.mutable_stats());
    return event;
  }
  xplane::XEvent& tpuOp(const std::string& text, const std::string& category, int64_t symbol, int64_t startNs,
                        int64_t lengthNs) {
    return add(text, startNs, lengthNs, {}, {{"hlo_category", category}, {"program_id", -5}, {"symbol_id", symbol}});
  }

 private:
  void write(const Stats& stats, google::protobuf::RepeatedPtrField<xplane::XStat>& out) {
    for (const auto& [name, value] : stats) {
      auto* entry = plane_->add_stat_metadata();
      entry->set_key(plane_->stat_metadata_size() * int64_t{1000});
      entry->mutable_value()->set_name(name);
      xplane::XStat* stat = out.Add();
      stat->set_metadata_id(entry->key());
      value.index() == 0 ? stat->set_int64_value(std::get<0>(value)) : stat->set_str_value(std::get<1>(value));
    }
  }

  xplane::XPlane* plane_;
  xplane::XLine* line_ = nullptr;
};

std::string oneTpuOp(const std::string& host, int64_t timestampNs) {
  xplane::XSpace space;
  PlaneWriter(space, "/device:TPU:0").line("XLA Ops", timestampNs).tpuOp("%dot = f32[] dot()", "dot", 1, 0, 10);
  space.add_hostnames(host);
  return space.SerializeAsString();
}

}  // namespace

class XSpaceTest : public QObject {
  Q_OBJECT

 private slots:
  void categoriesMeanWhatTheyDoInXProf() {
    using namespace xla;
    QVERIFY(isFusion("loop fusion"));
    QVERIFY(!isFusion("fusion"));
    QVERIFY(isRematerialisation("%a.remat2 = add(b)", ""));
    QVERIFY(!isRematerialisation("%a = add(%b.remat)", ""));
    QVERIFY(isRematerialisation("a", "jit(f)/rematted_computation/mul"));
    QVERIFY(isOffDuty("host recv-done"));
    QVERIFY(isOffDuty("megacore fusion"));
    QVERIFY(!isOffDuty("recv"));
    QVERIFY(!isOffDuty("copy-done"));
    QVERIFY(isInfeedOrOutfeed("sparsecorev0 infeed wait"));
    QVERIFY(!isHostOrSparseCoreInfeed("sparsecorev0 infeed wait"));
    QVERIFY(mayHaveInnerOps("conditional"));
    QVERIFY(!mayHaveInnerOps("custom-call"));
    QVERIFY(isCollective("all-gather-start"));
    QVERIFY(!isCollective("reduce"));
    QCOMPARE(frameworkOpFullName("", "XLA_Args"), "XLA_Args:XLA_Args");
    QCOMPARE(parseFrameworkOp("jit(f)/mul_2:").value().type, "mul");
    for (const char* none : {"EagerLocalExecute: __inference_f", "tf::Run", "$a.py:3 f", "XlaModule:"})
      QVERIFY2(!parseFrameworkOp(none), none);
  }

  // XProf gives 25.7158 GiB/s, bound by HBM, for 400 such copies in 77.773 s.
  void theRooflineHasTheProducersCostsAndPeaks() {
    xplane::XSpace space;
    PlaneWriter tpu(space, "/device:TPU:0");
    tpu.describe({{"peak_teraflops_per_second", 918}, {"peak_hbm_bw_gigabytes_per_second", 1638}});
    const auto costing = [](const char* category, int64_t symbol) {
      return Stats{{"hlo_category", category},
                   {"program_id", 1},
                   {"symbol_id", symbol},
                   {"bytes_accessed", int64_t{5'368'709'120}}};
    };
    tpu.line("XLA Ops").add("%loop = while()", 0, 194'433'040, {}, costing("while", 1));
    tpu.add("%copy-done.4 = copy-done()", 0, 194'433'039, {}, costing("copy-done", 2));
    const Roofline roofline = rooflineOf(*loadBytes(space.SerializeAsString()), {});
    QCOMPARE(roofline.points.size(), 1U);
    QVERIFY(!roofline.estimated);
    QCOMPARE(roofline.points[0].ofPeak.value().bound, Bound::Memory);
    QCOMPARE(std::round(*roofline.points[0].row.work.bytesPerSecond() / (1 << 30) * 1e4), 257158);
    QCOMPARE(std::round(*roofline.ridge()), 560);
  }

  void correlationsAreLaunchesAndContextsAreFlows() {
    xplane::XSpace space;
    const Stats hlo = {{"hlo_op", "while::dot.1"}, {"program_id", 3}, {"correlation_id", 8}};
    PlaneWriter(space, "/device:GPU:0").line("Stream #1(Compute)").add("sgemm", 0, 10, hlo);
    PlaneWriter host(space, "/host:CPU");
    host.line("main").add("launch", 0, 1, hlo);
    host.add("dense/Relu:Relu", 2, 4, {{"_pt", 0}, {"_p", -1}});
    host.add("MemoryAllocation", 3, 0,
             {{"tf_op", "a:B"}, {"allocator_name", "bfc"}, {"bytes_allocated", 64}, {"_ct", 0}, {"_c", -1}});
    const auto profile = loadBytes(space.SerializeAsString());
    QCOMPARE(profile->launchOf(sliceNamed(*profile, "dot.1")), sliceNamed(*profile, "launch"));
    QCOMPARE(flowsOf(*profile, sliceNamed(*profile, "MemoryAllocation")).size(), 1U);
  }

  void aRunOfSeveralHostsIsOneProfileAndWinsOverItsJson() {
    constexpr int64_t kEpochNs = 1'790'000'000'000'000'000;
    writeFile("logs/plugins/profile/run/a.xplane.pb", oneTpuOp("a", kEpochNs));
    writeFile("logs/plugins/profile/run/b.xplane.pb", oneTpuOp("b", kEpochNs + 40));
    writeFile("logs/plugins/profile/run/a.trace.json", traceOf({slice("copy", 0, 1)}));
    const auto profile = loadOne(std::filesystem::path(writeFile("logs/notes.txt", "no profile")).parent_path());
    QCOMPARE(rowNamed(*profile, "dot").count, 2);
    QCOMPARE(profile->devices[1].name, "b TPU 0");
    QCOMPARE(profile->clock.toNs(profile->duration), 50);
  }

  void planesBeyondTwoGibibytesAreRead() {
    // An unknown field of 4 GiB, left as a hole in the file, lies between the two planes.
    const std::string path = writeFile("huge", oneTpuOp("a", 0) + "\x7A\x80\x80\x80\x80\x10");
    std::filesystem::resize_file(path, std::filesystem::file_size(path) + (uint64_t{1} << 32));
    std::ofstream(path, std::ios::app | std::ios::binary) << oneTpuOp("a", 100);
    const auto profile = loadOne(path);
    QCOMPARE(rowNamed(*profile, "dot").count, 2);
    QCOMPARE(detailsOf(*profile, 1).arguments.at(0), (Property{"hlo_category", "dot"}));
  }

  void theWireReaderAgreesWithProtobuf() {
    Progress progress;
    std::string bytes(4 << 20, '\0');
    bytes.resize(Input::open(samplePath("jax-transformer.xplane.pb.gz"), progress).value()->read(bytes));
    xplane::XSpace space;
    QVERIFY(space.ParseFromString(bytes));
    std::vector<Ticks> expected;
    for (const auto& plane : space.planes()) {
      for (const auto& line : plane.lines()) {
        for (const auto& event : line.events()) expected.push_back(event.duration_ps());
      }
    }
    const auto profile = loadBytes(bytes);
    std::vector<Ticks> lengths(profile->slices.length.begin(), profile->slices.length.end());
    std::ranges::sort(expected);
    std::ranges::sort(lengths);
    QCOMPARE(lengths, expected);

    const OpRow row = rowNamed(*profile, "all-reduce");
    QCOMPARE(row.selfNs, 101'350'227);
    QCOMPARE(profile->ops[row.op].origin().program, "jit_train_step(41)");
    QCOMPARE(profile->ops[row.op].origin().frameworkOp, "jit(train_step)/shard_map/exchange/psum");
    QCOMPARE(profile->ops[row.op].origin().source, "jax_transformer.py:65");
    QVERIFY(std::ranges::count(profile->ops[row.op].origin().sourceStack, '\n') > 0);
  }

  void damageIsReported() {
    const std::string two = oneTpuOp("a", 0) + oneTpuOp("a", 100);
    const auto cut = loadBytes(two.substr(0, two.size() - 30));
    QVERIFY(warnsOf(*cut, "cut short"));
    QVERIFY(rowNamed(*cut, "dot").count >= 1);
    const LoadResult mangled = load(writeFile("mangled", validUtf8(two)));
    QVERIFY(contains(mangled.failures.at(0).cause, "treated as text"));
  }
};

QTEST_APPLESS_MAIN(XSpaceTest)
#include "xspace_test.moc"
