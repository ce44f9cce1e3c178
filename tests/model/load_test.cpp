#include <zstd.h>

#include <QTest>
#include <filesystem>

#include "model/analysis/slice_details.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

std::string zstdOf(const std::string& text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
}

}  // namespace

class LoadTest : public QObject {
  Q_OBJECT

 private slots:
  void compressedStreamsMayBeJoinedAndStillGiveArguments() {
    const std::string trace = smallGpuTrace();
    const auto profile = loadBytes(zstdOf(trace.substr(0, 100)) + zstdOf(trace.substr(100)));
    QVERIFY(profile->warnings.empty());
    QCOMPARE(detailsOf(*profile, sliceNamed(*profile, "mystery")).arguments.at(0), (Property{"correlation", "2"}));
  }

  void cutGzipGivesWhatCameBefore() {
    const std::string packed = readFile(samplePath("pytorch-transformer.json.gz"));
    const auto cut = loadBytes(packed.substr(0, packed.size() / 2));
    QVERIFY(warnsOf(*cut, "gzip data is cut short"));
    QVERIFY(cut->slices.size() > 100 && cut->slices.size() < loadBytes(packed)->slices.size());
  }

  void failuresSayWhereWhyAndWhatToTry_data() {
    QTest::addColumn<QByteArray>("content");
    QTest::newRow("is empty") << QByteArray();
    QTest::newRow("at byte 0") << QByteArray("<html>");
    QTest::newRow("without \"traceEvents\"") << QByteArray(R"({"name": "config"})");
    QTest::newRow("cut short at byte 23") << QByteArray(R"({"traceEvents": [{"ph":)");
    QTest::newRow("gzip data is cut short") << QByteArray("\x1F\x8B\x08");
  }

  void failuresSayWhereWhyAndWhatToTry() {
    QFETCH(const QByteArray, content);
    const std::string path = writeFile("bad", content.toStdString());
    const LoadFailure failure = load(path).failures.at(0);
    QCOMPARE(failure.file, path);
    QVERIFY2(contains(failure.cause, QTest::currentDataTag()), failure.cause.c_str());
    QVERIFY(!failure.advice.empty());
    QCOMPARE(readFile(path), content.toStdString());
  }

  void aFolderGivesItsProfilesInNaturalOrder() {
    writeFile("ranks/rank-10.json", traceOf({slice("ten", 0, 1)}));
    writeFile("ranks/rank-2.json", traceOf({slice("two", 0, 1)}));
    const LoadResult result = load(std::filesystem::path(writeFile("ranks/config.json", R"({"lr": 1})")).parent_path());
    QVERIFY(result.failures.empty());
    QCOMPARE(result.profiles.size(), 2U);
    QCOMPARE(result.profiles[0]->opOf(0).name, "two");
  }

  void argumentsOfARewrittenFileAreNoLongerAvailable() {
    const auto profile = loadOne(writeFile("rewritten", smallGpuTrace()));
    writeFile("rewritten", "[]");
    QVERIFY(contains(detailsOf(*profile, 0).argumentsError, "No longer available"));
  }

  void aCancelledLoadGivesNothing() {
    Progress progress;
    progress.cancelled = true;
    const LoadResult result = load(samplePath("pytorch-transformer.json.gz"), {}, progress);
    QVERIFY(result.profiles.empty() && result.failures.empty());
  }
};

QTEST_APPLESS_MAIN(LoadTest)
#include "load_test.moc"
