#include <fmt/format.h>

#include <QClipboard>
#include <QDir>
#include <QXmlStreamReader>
#include <set>

#include "app/cli/figure_options.h"
#include "app/window/export_dialog.h"
#include "model/text/strings.h"
#include "tests/app/cli_run.h"
#include "tests/app/window_driver.h"
#include "views/controls/widgets.h"
#include "views/figures/rendering.h"
#include "views/pages/metrics/metrics_spec.h"
#include "views/pages/ops/ops_spec.h"
#include "views/pages/registry.h"
#include "views/pages/timeline/timeline_spec.h"

using namespace opscope;
using namespace opscope::test;

namespace {

struct Label {
  QString text;
  QRectF box;
};

// Throws unless it is well-formed, and holds nothing but shapes and text.
std::vector<Label> labelsIn(const std::string& svg) {
  const QStringList allowed = {"svg", "title", "desc", "g", "path", "text", "clipPath", "rect", "pattern"};
  std::vector<Label> labels;
  QXmlStreamReader reader(QByteArray::fromStdString(svg));
  while (!reader.atEnd()) {
    if (reader.readNext() != QXmlStreamReader::StartElement) continue;
    if (!allowed.contains(reader.name())) throw std::runtime_error("a foreign element");
    if (reader.name() != u"text") continue;
    const auto number = [attributes = reader.attributes()](const char* name) {
      return attributes.value(name).toDouble();
    };
    const double height = number("font-size") * 0.8;
    labels.push_back(
        {reader.readElementText(), {number("x") + 0.5, number("y") - height, number("textLength") - 1, height}});
  }
  if (reader.hasError()) throw std::runtime_error(reader.errorString().toStdString());
  return labels;
}

QString firstFault(const Figure& figure, const FigureOptions& options) {
  const std::vector<Label> labels = labelsIn(renderSvg(figure, options));
  const QRectF whole({}, FigureLayout(figure, options).size());
  for (auto label = labels.begin(); label != labels.end(); ++label) {
    if (label->box.left() < 0 || label->box.right() > whole.right()) return label->text + " sticks out";
    const auto other =
        std::find_if(label + 1, labels.end(), [&](const Label& one) { return one.box.intersects(label->box); });
    if (other != labels.end()) return label->text + " overlaps " + other->text;
  }
  return labels.size() < 3 ? "it has no text" : "";
}

Document opened(const Origin& origin) {
  Progress progress;
  return openDocuments(origin, {}, progress).documents.at(0);
}

QString output(const std::string& name) { return qt(writeFile(name, "")); }

constexpr const char* kHostile = "=1+1</text><script>x</script>&amp;\\u001b[31m|\\uffff";

}  // namespace

class FiguresTest : public QObject, WindowDriver {
  Q_OBJECT

  void trigger(const QString& name) {
    const QList<QAction*> commands = commandsIn(*window_);
    (*std::ranges::find(commands, name, &QAction::text))->trigger();
    QTRY_VERIFY(!window_->isSharing());
  }

 private slots:
  void cleanup() { closeWindow(); }

  void noLabelOverlapsAnotherAtAnySize() {
    std::vector<Document> documents = {
        opened({.path = samplePath("pytorch-pair/slower.json.gz"),
                .baselines = {samplePath("pytorch-pair/base.json.gz")}}),
        Document(loadEvents({kernel(std::string(950, 'W'), 0, 10), launched("b", 0, 30, 5, 1)}))};
    for (const QFileInfo& sample : QDir(qt(samplePath(""))).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
      documents.push_back(opened({sample.filePath().toStdString()}));
    std::set<const ViewSpec*> seen;
    for (const Document& document : documents) {
      for (const ViewSpec* view : allViews()) {
        if (!view->hasData(document)) continue;
        seen.insert(view);
        ViewOptions options;
        if (view == &kTimelineView) options.own = TimelineOptions{.marks = {{{0, document.profile().duration / 50}}}};
        const Figure figure = figureFor(document, *view, options);
        for (const SizePreset& preset : sizePresets()) {
          const QString fault = firstFault(figure, preset.options);
          QVERIFY2(fault.isEmpty(),
                   qPrintable(qt(fmt::format("{} {} {}: ", document.profile().file, view->id, preset.id)) + fault));
        }
      }
    }
    QCOMPARE(seen.size(), allViews().size());
  }

  void theNamesOfRanksAreWholeInANarrowTimeline() {
    const Document job = opened({samplePath("pytorch-ddp")});
    const std::vector<Label> labels = labelsIn(renderSvg(figureFor(job, kTimelineView), sizePresets()[1].options));
    QCOMPARE(std::ranges::count(labels, qt(job.profile().groups[0].name), &Label::text), 1);
  }

  void twoMemoryPeaksShareTheColumnBesideTheirPlot() {
    const Document bundle = opened({samplePath("iree-gpu-synthetic.ireeprof.gz")});
    std::vector<Label> peaks = labelsIn(renderSvg(figureFor(bundle, kMetricsView), {.width = 1000}));
    std::erase_if(peaks, [](const Label& label) { return !label.text.startsWith("Peak memory"); });
    QCOMPARE(std::ssize(peaks), 2);
    QVERIFY(peaks[0].box.left() > 500);
    QCOMPARE(peaks[1].box.left(), peaks[0].box.left());
  }

  void theSameCommandGivesTheSameBytes() {
    for (const char* name : {"a.png", "a.svg", "a.pdf", "a.csv"}) {
      const auto written = [&] {
        const QString path = output(name);
        return run("export FILE --view timeline --size column -o " + path).status == 0 ? readFile(path.toStdString())
                                                                                       : "";
      };
      const std::string first = written();
      QVERIFY2(first.size() > 200, name);
      QVERIFY2(first == written(), name);
      QVERIFY2(!contains(first, "CreationDate"), name);
    }
  }

  void aPrintPresetHasItsWidthAndResolution() {
    const Figure figure = figureFor(Document(loadBytes(smallGpuTrace())), kOpsView);
    const FigureOptions column = sizePresets()[1].options;
    QVERIFY(contains(renderSvg(figure, column), "width=\"85.00mm\""));
    QCOMPARE(renderImage(figure, column).width(), 1004);
    const QImage half = renderImage(figure, {.scale = 0.5});
    QCOMPARE(half.convertToFormat(QImage::Format_Grayscale8),
             renderImage(figure, {.scale = 1})
                 .scaled(half.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                 .convertToFormat(QImage::Format_Grayscale8));
    QVERIFY(text_size::kAxis * 85.0 / column.width / 25.4 * 72 >= 7);
  }

  void slicesBelowAPixelMerge() {
    std::vector<std::string> events;
    events.reserve(200'000);
    for (int index = 0; index < 200'000; ++index)
      events.push_back(kernel(std::array{"gemm", "add", "copy", "conv"}[index * 7919U % 997 % 4], index,
                              1 + (index % 29), index % 32));
    QVERIFY(renderSvg(figureFor(Document(loadEvents(events)), kTimelineView), {}).size() < 3'000'000);
  }

  void namesStayText() {
    const std::string trace = traceOf({slice(kHostile, 0, 10)});
    const auto written = [&](const QString& command, const char* name) {
      const QString path = output(name);
      return run(command + " -o " + path, trace).status == 0 ? readFile(path.toStdString()) : "";
    };
    for (const char* view : {"overview", "timeline", "ops", "flame"}) {
      const std::vector<Label> labels = labelsIn(written(QString("export FILE --view ") + view, "a.svg"));
      QVERIFY2(std::ranges::any_of(labels, [](const Label& one) { return one.text.contains("</text>"); }), view);
    }
    const std::string html = written("report FILE --baseline FILE", "a.html");
    QVERIFY(contains(html, "&lt;script&gt;x"));
    QVERIFY(contains(html, ">Compare</h2>"));
    for (const char* live : {"<script", "\x1B", "src=", "href=\"http"}) QVERIFY2(!contains(html, live), live);
    QVERIFY(contains(written("export FILE --view ops", "a.csv"), "\n\"'=1+1"));
  }

  void aPdfReportHasPages() {
    const QString path = output("report.pdf");
    QCOMPARE(run("report " + qt(samplePath("iree-gpu-synthetic.ireeprof.gz")) + " -o " + path).status, 0);
    QVERIFY(QByteArray::fromStdString(readFile(path.toStdString())).count("/Type /Page\n") > 2);
    QCOMPARE(run("report FILE -o " + path + ".txt").status, 2);
  }

  void aConvertedProfileHasTheSameOps() {
    const auto opsOf = [](const QString& path) {
      QStringList rows;
      for (const auto& row : run("ops --json " + path).profile()["ops"].toArray()) {
        rows << QString();
        for (const char* key : {"name", "class", "side", "count", "total_ns", "self_ns", "p99_ns"})
          rows.back() += row[QLatin1String(key)].toVariant().toString() + ' ';
      }
      rows.sort();
      return rows;
    };
    for (const char* name : {"pytorch-transformer.json.gz", "jax-transformer.xplane.pb.gz",
                             "iree-gpu-synthetic.ireeprof.gz", "ruy-768.trace"}) {
      const QString path = output("converted.json.gz");
      QCOMPARE(run("convert " + qt(samplePath(name)) + " -o " + path).status, 0);
      QVERIFY(!opsOf(path).isEmpty());
      QCOMPARE(run("summary " + path).err, QString());
      QCOMPARE(opsOf(path), opsOf(qt(samplePath(name))));
    }
    const QString kept = qt(writeFile("kept.json", "old"));
    QVERIFY(run("convert " + qt(samplePath("ruy-profile.txt")) + " -o " + kept).err.contains("no slices or series"));
    QCOMPARE(readFile(kept.toStdString()), "old");
  }

  void theDialogsCommandGivesItsPicture() {
    openWindow();
    dropPath(samplePath("iree-gpu-synthetic.ireeprof.gz"));
    state().setSearch("class:matmul");
    state().togglePinned(0);
    const Ticks end = state().profile().duration;
    state().setArea(Area{{end / 7, end / 3}, {0}});
    timeline().changeViewport([&](Viewport& viewport) { viewport.show({end / 9, end / 2}); });
    state().changeMarks([&](std::vector<Mark>& marks) { marks.push_back({{end / 5, end / 4}}); });
    state().changeLanes([](Lanes& lanes) { lanes.foldAll(true); });
    for (const Qt::Key page : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_6}) {
      press(page, Qt::ControlModifier);
      press(Qt::Key_E, Qt::ControlModifier);
      auto* dialog = window_->findChildren<ExportDialog*>().back();
      QTRY_VERIFY(!dialog->busy());
      QTest::keyClicks(QApplication::focusWidget(), "it's mine");
      const QString byCommand = output("command.svg");
      QVERIFY(cli::shellCommand(dialog->arguments(byCommand)).contains("'it'\\''s mine'"));
      std::ostringstream ignored;
      QCOMPARE(cli::run(dialog->arguments(byCommand), {ignored, ignored}), 0);
      const QString byDialog = output("dialog.svg");
      dialog->saveAs(byDialog);
      QCOMPARE(readFile(byDialog.toStdString()), readFile(byCommand.toStdString()));
    }
  }

  void tablesAndPicturesGoToTheClipboard() {
    openWindow();
    drop(smallGpuTrace());
    trigger("Copy the table as TSV");
    QVERIFY(QGuiApplication::clipboard()->text().contains("\nvolta_sgemm_64x64\tkernel\tmatmul"));
    trigger("Copy the table as Markdown");
    QVERIFY(QGuiApplication::clipboard()->text().contains("\n| <code>volta_sgemm_64x64</code> |"));
    trigger("Copy this view as a picture");
    QCOMPARE(QGuiApplication::clipboard()->image().width(), 2560);
  }

  void aPictureHasABoundedHeightAndAColumnOneChart() {
    const Figure tall{.naturalHeight = [](int /*width*/) { return 1'000'000; }};
    QCOMPARE(FigureLayout(tall, FigureOptions()).size().height(), 4096);
    const std::string path = writeFile("column.svg", "");
    QCOMPARE(run("export FILE --view categories --size column -o " + QString::fromStdString(path)).status, 0);
    QVERIFY(readFile(path).find("Matmul") != std::string::npos &&
            readFile(path).find("Device idle") == std::string::npos);
  }
};

QTEST_MAIN(FiguresTest)
#include "figures_test.moc"
