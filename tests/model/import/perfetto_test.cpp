#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QByteArray>
#include <QTest>
#include <random>

#include "model/analysis/ops/slice_details.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"
#include "tests/support/wire.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using test::wire::field;

constexpr uint64_t kThread = 5;

std::string packet(const std::string& fields, uint64_t sequence = 1) { return field(1, fields + field(10, sequence)); }

std::string trackEvent(uint64_t time, uint64_t type, const std::string& fields, const std::string& more = "",
                       uint64_t sequence = 1) {
  return packet(field(8, time) + field(11, field(9, type) + field(11, kThread) + fields) + more, sequence);
}

std::string begin(uint64_t time, const char* name, const std::string& fields = "") {
  return trackEvent(time, 1, field(23, name) + fields);
}

std::string end(uint64_t time) { return trackEvent(time, 2, ""); }

std::string interned(uint64_t table, uint64_t id, const char* text) {
  return field(12, field(table, field(1, id) + field(2, text)));
}

std::string clock(uint64_t id, uint64_t time, const std::string& more = "") {
  return field(1, field(1, id) + field(2, time) + more);
}

std::string atrace(uint64_t time, const char* line) {
  return packet(field(1, field(2, field(1, time) + field(2, 77) + field(3, field(2, line)))));
}

TimeRange rangeOf(const Profile& profile, const char* name) { return profile.slices.range(sliceNamed(profile, name)); }

}  // namespace

class PerfettoTest : public QObject {
  Q_OBJECT

 private slots:
  void eventsArePairedInTimeAndNotInFileOrder() {
    std::vector<std::string> packets = {
        begin(100, "outer"),
        begin(110, "first"),
        end(120),
        begin(130, "second"),
        end(150),
        end(200),
        packet(field(60, field(1, kThread) + field(4, field(1, 8) + field(2, 9) + field(5, "main")))),
        packet(field(60, field(1, kThread)))};
    for (unsigned seed = 0; seed < 30; ++seed) {
      std::ranges::shuffle(packets, std::mt19937(seed));
      const auto profile = loadBytes(fmt::format("{}", fmt::join(packets, "")));
      QCOMPARE(rowNamed(*profile, "outer").selfNs, 70.0);
      QCOMPARE(rangeOf(*profile, "second"), (TimeRange{30, 50}));
      QCOMPARE(profile->tracks.at(0).name, "main 9");
    }
  }

  void eachSequenceHasItsOwnNames() {
    const auto profile = loadBytes(trackEvent(0, 1, field(10, 1), interned(2, 1, "one")) +
                                   trackEvent(10, 1, field(10, 1), interned(2, 1, "other"), 2) + end(20) + end(30) +
                                   trackEvent(40, 1, field(10, 1)) + end(45));
    QCOMPARE(rowNamed(*profile, "one").totalNs, 35.0);
    QCOMPARE(rowNamed(*profile, "other").totalNs, 10.0);
  }

  void clocksAreBroughtTogether() {
    const std::string snapshot =
        packet(field(6, clock(6, 10'000) + clock(3, 4'000) + clock(64, 2, field(3, 1) + field(4, 1000))));
    const auto profile =
        loadBytes(snapshot + trackEvent(4'000, 1, field(23, "a"), field(58, 3)) + trackEvent(1, 2, "", field(58, 64)) +
                  trackEvent(2, 1, field(23, "b"), field(58, 64)) + end(13'500));
    QCOMPARE(rangeOf(*profile, "a"), (TimeRange{0, 1000}));
    QCOMPARE(rangeOf(*profile, "b"), (TimeRange{3000, 3500}));
    QVERIFY(profile->warnings.empty());
    QVERIFY(warnsOf(*loadBytes(begin(0, "a") + trackEvent(9, 2, "", field(58, 3))), "clocks"));
  }

  void onlyARealLossIsWarnedOf() {
    const std::string start = trackEvent(0, 1, field(23, "a"), field(42, 1) + field(13, 3)) + end(5);
    QVERIFY(loadBytes(start)->warnings.empty());
    const auto profile = loadBytes(start + trackEvent(6, 3, field(10, 1), field(42, 1) + field(13, 2)));
    QVERIFY(warnsOf(*profile, "1 packet after them"));
    QCOMPARE(profile->slices.size(), 1);
  }

  void compressedPacketsCarryOn() {
    // qCompress puts the size before the zlib stream.
    const std::string packed = qCompress(QByteArray::fromStdString(begin(0, "a") + end(7))).mid(4).toStdString();
    QCOMPARE(rowNamed(*loadBytes(field(1, field(50, packed))), "a").totalNs, 7.0);
  }

  void aKernelOfARenderStageIsTiedToItsCall() {
    const std::string stage = field(1, 41) + field(2, 300) + field(11, 2) + field(13, 1) + field(14, 2) + field(20, 1);
    const std::string shapes = field(4, field(10, "Input Dims") + field(9, "[[2, 3], [3, 4]]")) +
                               field(4, field(10, "Input type") + field(9, "[\"float\", \"float\"]"));
    const auto profile = loadBytes(begin(0, "aten::mm", field(22, "cpu_op") + shapes) +
                                   begin(5, "cudaLaunchKernel", field(22, "cuda_runtime") + field(3000, field(1, 41))) +
                                   end(10) + end(20) +
                                   packet(field(8, 12) + field(53, stage) + interned(24, 1, "[07] stream 7") +
                                          interned(24, 2, "Kernel") + interned(2, 1, "gemm")));
    QCOMPARE(profile->devices.at(0).name, "GPU 2");
    QCOMPARE(profile->tracks.at(0).name, "stream 7");
    QCOMPARE(rowNamed(*profile, "aten::mm", {}, GroupBy::Operator).selfNs, 300.0);
    QCOMPARE(profile->estimates.of(sliceNamed(*profile, "gemm")).size(), 1U);
    QCOMPARE(profile->estimates.of(sliceNamed(*profile, "gemm"))[0].cost.flops, 48.0);
  }

  void argumentsAreKeptForTheWindow() {
    const std::string list = field(4, field(10, "sizes") + field(12, field(4, 1)) + field(12, field(6, "x")));
    const auto profile = loadBytes(begin(0, "a", list) + end(1));
    QCOMPARE(named(detailsOf(*profile, 0).arguments, "sizes").value, "[1, \"x\"]");
  }

  void atraceLinesAreSlicesSpansAndCounters() {
    const auto profile =
        loadBytes(atrace(90, "E|70\n") + atrace(10, "B|70|CONV_2D@0/0\n") + atrace(20, "S|70|load|3\n") +
                  atrace(60, "F|70|load|3\n") + atrace(30, "C|70|queue|4\n"));
    QCOMPARE(rowNamed(*profile, "CONV_2D@0/0").selfNs, 80.0);
    QCOMPARE(rangeOf(*profile, "load"), (TimeRange{10, 50}));
    QCOMPARE(seriesNamed(*profile, "queue").samples.at(0).value, 4.0);
  }

  void aCutKeepsTheWholePackets() {
    const std::string first = begin(0, "a") + end(7);
    const std::string whole = first + begin(10, "b");
    for (size_t size = first.size() + 1; size < whole.size(); ++size) {
      const auto profile = loadBytes(whole.substr(0, size));
      QCOMPARE(profile->slices.size(), 1);
      QVERIFY(warnsOf(*profile, "cut short"));
    }
  }

  void aTextThatStartsWithALineBreakIsNoTrace() {
    QVERIFY(
        contains(loadAll(writeFile("text", "\n\tP1P2P3P4P\n\tP1P2P3P4P")).failures.at(0).cause, "is not a profile"));
  }
};

QTEST_GUILESS_MAIN(PerfettoTest)
#include "perfetto_test.moc"
