
#include <QTest>
#include <filesystem>

#include "model/analysis/ops/slice_details.h"
#include "model/text/strings.h"
#include "tests/support/exercise.h"
#include "tests/support/packing.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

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
    QVERIFY(cut->slices.size() > 100);
    QVERIFY(cut->slices.size() < loadBytes(packed)->slices.size());
  }

  void anArchiveIsAFolder() {
    const std::string inner = gzipOf(tarOf({{"./rank-10.json.gz", gzipOf(traceOf({slice("ten", 0, 1)}))}}));
    const std::string path = writeFile("run", zipOf({{"logs/inner.tgz", inner},
                                                     {"__MACOSX/logs/._rank-2.json", smallGpuTrace()},
                                                     {"logs/config.json", "{\"lr\": 1}"},
                                                     {"logs/a-2.json", smallGpuTrace()},
                                                     {"../../outside.json", smallGpuTrace()}}));
    const LoadResult all = load(path);
    QVERIFY(all.failures.empty());
    QCOMPARE(all.profiles.size(), 3U);
    QCOMPARE(all.profiles[2]->file, path + "/logs/inner.tgz/rank-10.json.gz");
    QVERIFY(!std::filesystem::exists(std::filesystem::path(path).parent_path() / "../../outside.json"));
    QCOMPARE(load(path + "/logs").profiles.size(), 2U);
    QCOMPARE(loadOne(all.profiles[2]->file)->opOf(0).name, "ten");
    const auto member = loadOne(path + "/logs/a-2.json");
    QCOMPARE(detailsOf(*member, sliceNamed(*member, "mystery")).arguments.at(0), (Property{"correlation", "2"}));
    QVERIFY(contains(load(path + "/absent").failures.at(0).cause, "no profile was found in this archive"));
  }

  void aRunIsNoRepeatOfItselfInAnArchive() {
    const std::string path = writeFile("pair", zipOf({{"base.json", smallGpuTrace()}, {"new.json", smallGpuTrace()}}));
    auto profiles = load(path).profiles;
    QVERIFY(dropProfilesOf(path + "/new.json", path, profiles));
    QCOMPARE(profiles.size(), 1U);
    QVERIFY(profiles[0]->file.ends_with("base.json"));
  }

  void anUpdatedMemberReplacesTheOldOne() {
    QCOMPARE(loadBytes(tarOf({{"a", smallGpuTrace()}, {"a", traceOf({slice("later", 0, 1)})}}))->opOf(0).name, "later");
  }

  void aHostThatIsNoProfileIsReported() {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\n";
    const std::string run = "plugins/profile/x/";
    const LoadResult result =
        load(writeFile("hosts", tarOf({{run + "a.xplane.pb", unpacked(samplePath("jax-transformer.xplane.pb.gz"))},
                                       {run + "b.xplane.pb", ""},
                                       {run + "c.xplane.pb", pointer}})));
    QCOMPARE(result.profiles.size(), 1U);
    QVERIFY(contains(result.failures.at(0).cause, "is empty"));
    QVERIFY(contains(result.failures.at(1).cause, "Git LFS"));
    QVERIFY(contains(load(writeFile("none", tarOf({{"README", "hello"}, {"t.json", pointer}}))).failures.at(1).cause,
                     "Git LFS"));
  }

  void aCutArchiveGivesWhatCameBefore() {
    const std::string trace = unpacked(samplePath("pytorch-transformer.json.gz"));
    for (const std::string& packed : {zipOf({{"t", trace}}), gzipOf(tarOf({{"t", trace}}))}) {
      const auto cut = loadBytes(packed.substr(0, packed.size() / 2));
      QVERIFY(warnsOf(*cut, "archive is cut short"));
      QVERIFY(cut->slices.size() > 100);
      QVERIFY(cut->slices.size() < loadBytes(packed)->slices.size());
    }
  }

  void whatOnceTrippedAFuzzerIsReadOrRefused() {
    int cases = 0;
    for (const auto& file : std::filesystem::directory_iterator(dataPath("../fuzz/cases"))) {
      QVERIFY_THROWS_NO_EXCEPTION(exercise(file.path().stem(), readFile(file.path())));
      ++cases;
    }
    QVERIFY(cases > 0);
  }

  // This also makes them seeds for the fuzzers.
  void theInputOfEveryCaseSurvivesEveryAnalysis() {
    int inputs = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(casePath(""))) {
      if (!file.is_regular_file() || file.path().string().ends_with(".case.json")) continue;
      if (loadAll(file.path()).profiles.empty()) continue;
      QVERIFY_THROWS_NO_EXCEPTION(exercise("packing", readFile(file.path())));
      ++inputs;
    }
    QVERIFY(inputs > 100);
  }

  void aDeletedOrReplacedFileStillGivesItsArguments() {
    const std::string path = writeFile("replaced", smallGpuTrace());
    const auto profile = loadOne(path);
    std::filesystem::remove(path);
    writeFile("replaced", "[]");
    QCOMPARE(detailsOf(*profile, sliceNamed(*profile, "mystery")).arguments.at(0), (Property{"correlation", "2"}));
  }

  void aFolderGivesItsProfilesInNaturalOrder() {
    writeFile("ranks/rank-10.json", traceOf({slice("ten", 0, 1)}));
    writeFile("ranks/rank-2.json", traceOf({slice("two", 0, 1)}));
    const LoadResult result = load(std::filesystem::path(writeFile("ranks/config.json", R"({"lr": 1})")).parent_path());
    QVERIFY(result.failures.empty());
    QCOMPARE(result.profiles.size(), 2U);
    QCOMPARE(result.profiles[0]->opOf(0).name, "two");
  }

  void argumentsOfACutFileAreNoLongerAvailable() {
    for (const char* sample : {"pytorch-transformer.json.gz", "jax-transformer.xplane.pb.gz", "iree-cnn.ireeprof.gz"}) {
      const std::string path = writeFile("cut", unpacked(samplePath(sample)));
      const auto profile = loadOne(path);
      std::filesystem::resize_file(path, 10);
      QVERIFY(contains(detailsOf(*profile, 0).argumentsError, "No longer available"));
    }
  }

  void aCancelledLoadGivesNothing() {
    Progress progress;
    progress.cancelled = true;
    const LoadResult result = load(samplePath("pytorch-transformer.json.gz"), {}, progress);
    QVERIFY(result.profiles.empty());
    QVERIFY(result.failures.empty());
  }
};

QTEST_APPLESS_MAIN(LoadTest)
#include "load_test.moc"
