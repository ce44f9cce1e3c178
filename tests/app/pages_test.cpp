#include <QAccessible>
#include <QDir>

#include "app/window/export_dialog.h"
#include "model/analysis/path/what_if.h"
#include "tests/app/window_driver.h"
#include "views/controls/style.h"

using namespace opscope;
using namespace opscope::test;

namespace {

struct Scene {
  const char* name;
  const char* sample;
  Qt::Key page;
  bool dark = false;
  Qt::KeyboardModifier held = Qt::ControlModifier;
};

constexpr auto kScenes =
    std::to_array<Scene>({{"start", "", Qt::Key_1},
                          {"overview", "jax-transformer.xplane.pb.gz", Qt::Key_1},
                          {"timeline", "pytorch-transformer.json.gz", Qt::Key_2},
                          {"finding", "pytorch-gpu-synthetic.json.gz", Qt::Key_1},
                          {"notes", "pytorch-gpu-synthetic.json.gz", Qt::Key_2},
                          {"fixed", "pytorch-gpu-synthetic-fixed.json.gz", Qt::Key_9},
                          {"steps", "pytorch-gpu-synthetic.json.gz", Qt::Key_0},
                          {"path", "pytorch-gpu-synthetic.json.gz", Qt::Key_P, false, Qt::AltModifier},
                          {"memory", "pytorch-oom-synthetic.pickle.gz", Qt::Key_M, false, Qt::AltModifier},
                          {"hlo", "jax-transformer.xplane.pb.gz", Qt::Key_H, false, Qt::AltModifier},
                          {"ops", "nd4j-bert-synthetic.txt.gz", Qt::Key_3},
                          {"flame", "jax-transformer.xplane.pb.gz", Qt::Key_4},
                          {"blocks", "ruy-768.trace", Qt::Key_5},
                          {"metrics", "iree-gpu-synthetic.ireeprof.gz", Qt::Key_6, true},
                          {"roofline", "pytorch-transformer.json.gz", Qt::Key_7},
                          {"ranks", "pytorch-ddp", Qt::Key_8},
                          {"compare", "pytorch-pair/slower.json.gz", Qt::Key_9},
                          {"query", "pytorch-gpu-synthetic.json.gz", Qt::Key_Q, false, Qt::AltModifier},
                          {"export", "pytorch-transformer.json.gz", Qt::Key_3}});

// What decides how text looks. Pictures made with others cannot be compared.
QString drawingTools() {
  const QString probe = "Hamburgefonstiv 0123456789";
  return QString("Qt %1.%2, widths %3 and %4")
      .arg(QT_VERSION_MAJOR)
      .arg(QT_VERSION_MINOR)
      .arg(widthOf(probe, textFont(100)))
      .arg(widthOf(probe, monoFont(100)));
}

int differingPixels(const QImage& one, const QImage& other) {
  constexpr int kTolerance =
      24;  // Of 255, in any channel: another build of FreeType shades edges a little differently.
  int count = 0;
  for (int y = 0; y < one.height(); ++y) {
    for (int x = 0; x < one.width(); ++x) {
      const QRgb a = one.pixel(x, y);
      const QRgb b = other.pixel(x, y);
      count += std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))}) >
                       kTolerance
                   ? 1
                   : 0;
    }
  }
  return count;
}

}  // namespace

// The pictures in docs/pictures are both the manual's and what these tests expect. tests/renew-pictures.sh makes them.
class PagesTest : public QObject, WindowDriver {
  Q_OBJECT

  void stage(QSize size) {
    const Scene& scene = *std::ranges::find(kScenes, std::string_view(QTest::currentDataTag()), &Scene::name);
    const std::string_view name = scene.name;
    QDir(folder_.path() + "/opscope/notes").removeRecursively();
    openWindow();
    window_->resize(size);
    applyTheme(scene.dark ? Theme::dark() : Theme::light());
    if (name == "start") return QApplication::processEvents();
    window_->open({scene.sample});
    settle();
    if (name == "compare") window_->currentTab()->compareWith({"pytorch-pair/base.json.gz"});
    if (name == "fixed") window_->currentTab()->compareWith({"pytorch-gpu-synthetic.json.gz"});
    settle();
    press(scene.page, scene.held);
    settle();
    if (name == "path") state().tryChange(withoutInput(state().profile()));
    if (name == "compare") Action(cards().targets().at(0).action)(state());
    if (name == "timeline") {
      state().enterStep(state().profile().steps.at(1));
      state().setSearch("aten::mm");
      settle();
      window_->currentView()->stepThrough(true);
      state().setSearch({});
    }
    if (name == "notes") {
      state().setNotes({*Note::parse(state().document(), "22ms:31ms=The GPU has nothing to do"),
                        *Note::parse(state().document(), "op:cudaStreamSynchronize=Only for the loss")});
      state().enterStep(state().profile().steps.at(1));
    }
    if (name == "query") QApplication::focusWidget()->clearFocus();
    if (name == "export") {
      press(Qt::Key_E, Qt::ControlModifier);
      QTRY_VERIFY(!window_->findChild<ExportDialog*>()->busy());
      QApplication::focusWidget()->clearFocus();  // Or the caret would blink.
    }
    settle();
  }

  static void addScenes() {
    QTest::addColumn<int>("unused");
    for (const Scene& scene : kScenes) QTest::newRow(scene.name) << 0;
  }

 private slots:
  void initTestCase() { QVERIFY(QDir::setCurrent(qt(samplePath("")))); }
  void cleanup() { closeWindow(); }

  void looksAsInTheManual_data() { addScenes(); }
  void looksAsInTheManual() {
    constexpr int kMostPixels = 150;  // Less than one word.
    stage({1440, 900});
    QImage seen = window_->grab().toImage().convertToFormat(QImage::Format_RGB32);
    const QString name = QString(QTest::currentDataTag()) + ".png";
    const QString path = "../../docs/pictures/" + name;
    seen.setText("Drawn with", drawingTools());
    if (qEnvironmentVariableIsSet("OPSCOPE_RENEW_PICTURES")) QVERIFY(seen.save(path, "PNG", 0));
    const QImage expected(path);
    QCOMPARE(expected.size(), seen.size());
    if (expected.text("Drawn with") != drawingTools())
      QSKIP("The pictures were made with Debian 12's Qt and fonts, and these differ.");
    const int differing = differingPixels(seen, expected);
    const QString kept = QCoreApplication::applicationDirPath() + "/../" + name;
    if (differing > kMostPixels) seen.save(kept);
    QVERIFY2(differing <= kMostPixels, qPrintable(QString("%1 pixels differ; see %2").arg(differing).arg(kept)));
  }

  void controlsFitAndHaveNames_data() { addScenes(); }
  void controlsFitAndHaveNames() {
    stage({1100, 700});
    QCOMPARE(window_->size(), QSize(1100, 700));
    int controls = 0;
    for (QWidget* widget : window_->findChildren<QWidget*>()) {
      const auto* button = qobject_cast<QAbstractButton*>(widget);
      if (!widget->isVisible() || (button == nullptr && (widget->focusPolicy() & Qt::TabFocus) == 0)) continue;
      const QString name = QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
      QVERIFY2(!name.isEmpty(), widget->metaObject()->className());
      QVERIFY2(button == nullptr || button->text().isEmpty() || widget->width() >= widget->sizeHint().width(),
               qPrintable(name));
      QVERIFY2(widget->parentWidget()->rect().contains(widget->geometry()), qPrintable(name));
      ++controls;
    }
    QVERIFY(controls > 5);
  }
};

QTEST_MAIN(PagesTest)
#include "pages_test.moc"
