#include <QDir>
#include <QImage>
#include <QTest>

#include "tests/app/cli_run.h"
#include "views/canvas/theme.h"
#include "views/pages/registry.h"

using namespace opscope;
using namespace opscope::test;

class CliTest : public QObject {
  Q_OBJECT

 private slots:
  void summaryHasTheDocumentedKeys() {
    const QJsonValue profile = run("summary FILE --json --top 1").profile();
    QCOMPARE(profile["format"].toString(), "chrome-json");
    QCOMPARE(profile["ops"].toArray().size(), 1);
    QCOMPARE(profile["ops"][0]["self_ns"].toDouble(), 350'000);
    QCOMPARE(profile["ops"][0]["class"].toString(), "matmul");
    QCOMPARE(profile["steps"][1]["duration_ns"].toDouble(), 500'000);
    QCOMPARE(profile["device"]["idle_ns"].toDouble(), 350'000);
    QVERIFY(profile["warnings"].isArray());
    QVERIFY(profile["series"].isUndefined());
    QVERIFY(profile["remat_ns"].isUndefined());
  }

  void reportsHaveNullsAndNoTimeline() {
    const std::string report =
        "Metric: M\n TotalSamples: 1\n Accumulator: 2.00\n Percentiles: 50%=2.00\nCounter: c\n Value: 3\n";
    const QJsonValue profile = run("summary FILE --json", report).profile();
    QVERIFY(profile["distributions"][0]["p99"].isNull());
    QVERIFY(profile["duration_ns"].isUndefined());
    QCOMPARE(profile["distributions"][0]["unit"].toString(), "number");
    QCOMPARE(profile["counters"]["c"].toInt(), 3);
    QVERIFY(run("summary FILE --range 0:1s", report).err.contains("needs a timeline"));
    QVERIFY(run("export FILE --view ops -o FILE.png", report).err.contains("metrics"));
    QCOMPARE(run("export FILE --view metrics -o FILE.png", report).status, 0);
  }

  void everyViewOfEverySampleIsDrawnOrNamedAsAbsent() {
    QSet<QString> drawn;
    for (const QFileInfo& sample : QDir(QString::fromStdString(samplePath(""))).entryInfoList(QDir::Files)) {
      for (const ViewSpec* view : allViews()) {
        const QString id = QString::fromStdString(std::string(view->id));
        const Outcome outcome =
            run("export FILE --scale 1 -o FILE.png --view " + id, readFile(sample.filePath().toStdString()));
        QVERIFY2(outcome.status == 0 || outcome.err.contains("It has: overview"), qPrintable(outcome.err));
        if (outcome.status == 0) drawn << id;
      }
    }
    QCOMPARE(static_cast<size_t>(drawn.size()), allViews().size() - 2);  // Ranks and Compare need several files.
    QCOMPARE(run("export FILE --view roofline --peak-tflops -1 -o FILE.png").status, 2);
  }

  void findingsHaveAnIdAndACost() {
    const QJsonValue finding = run("summary FILE --json").profile()["findings"][0];
    QCOMPARE(finding["id"].toString(), "device-idle");
    QCOMPARE(finding["cost_ns"].toDouble(), 350'000);
    QVERIFY(run("summary FILE").out.contains(finding["title"].toString()));
  }

  void graphProfilesMerge() {
    const std::string graph = readFile(dataPath("nd4j_synthetic_odd_names.txt"));
    QCOMPARE(run("summary FILE FILE --merge --json", graph).profile()["executions"].toInt(), 6);
    QCOMPARE(run("summary FILE FILE --merge").status, 2);
  }

  void opsTakeARangeAFilterAndAGrouping() {
    const QStringList lines = run("ops FILE --csv --range 0.5ms: --filter sgemm --by shape").out.split('\n');
    QCOMPARE(lines.size(), 3);
    QVERIFY(lines[1].startsWith("volta_sgemm_64x64,kernel,matmul,device,1,200000,200000,"));
    QVERIFY(lines[1].contains("\"float[4,8], float[8,2]\""));
    QCOMPARE(run("ops FILE --json").profile()["ops"][0]["p99_ns"].toDouble(), 200'000);
  }

  void warningsGoToStandardErrorAndNamesCannotSteerTheTerminal() {
    const Outcome outcome = run("summary FILE", traceOf({slice("\x1B[2J", 0, 1)}));
    QCOMPARE(outcome.status, 0);
    QVERIFY(outcome.err.contains("warning"));
    QVERIFY(outcome.out.contains("[2J"));
    QVERIFY(!outcome.out.contains('\x1B'));
  }

  void badUsageExitsWithTwo() {
    for (const char* line :
         {"summary", "summary /no/such/file", "summary FILE --top x", "summary FILE --range 5:6",
          "summary FILE --range 2s:3s", "summary FILE --format nope", "ops FILE --by nope", "ops FILE --csv --json",
          "ops FILE --filter /(/", "--nope", "export FILE --view nope -o FILE.png",
          "export FILE --view ops -o FILE.png --size 9x9", "export FILE --view ops -o /no/such/folder.png"}) {
      const Outcome outcome = run(line);
      QVERIFY2(outcome.status == 2, line);
      QVERIFY2(outcome.out.isEmpty(), line);
      QVERIFY2(outcome.err.startsWith("opscope: "), line);
    }
  }

  void aBadFlagOfAnyViewIsReportedOnce() {
    for (const QString flag : {"--focus x", "--section nope", "--colour nope", "--heat nope", "--at 5", "--mark 2s:1s",
                               "--pin x1", "--pattern (", "--peak-gbps 0"}) {
      const Outcome outcome = run("export FILE --view overview -o FILE.png " + flag);
      QVERIFY2(outcome.status == 2, qPrintable(flag));
      QCOMPARE(outcome.err.count("opscope: "), 1);
    }
  }

  void helpHasAnExampleAndPathsOpenTheWindow() {
    for (const QString command : {"summary", "ops", "export"})
      QVERIFY(run(command + " --help").out.contains("Example:\n  opscope " + command));
    QCOMPARE(run("FILE").status, -1);
  }

  void exportDrawsEachViewInItsClassColours() {
    for (const QString view : {"timeline", "ops", "categories"}) {
      QCOMPARE(run("export FILE --size 800x500 --theme dark -o FILE.png --view " + view).status, 0);
      const QImage image(QString::fromStdString(writeFile("trace", "") + ".png"));
      QCOMPARE(image.size(), QSize(1600, 1000));
      QCOMPARE(image.pixelColor(0, 0), Theme::dark().canvas);
      const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
      QVERIFY(std::count(pixels, pixels + (1600 * 1000), Theme::dark().fillOf(OpClass::Matmul).rgb()) > 1000);
    }
  }

  void aViewWithoutDataNamesTheOthers() {
    const Outcome outcome =
        run("export FILE --view ops -o FILE.png", R"([{"ph": "C", "name": "c", "ts": 1, "args": {"v": 1}}])");
    QCOMPARE(outcome.status, 2);
    QVERIFY(outcome.err.contains("It has: overview, timeline"));
  }
};

QTEST_MAIN(CliTest)
#include "cli_test.moc"
