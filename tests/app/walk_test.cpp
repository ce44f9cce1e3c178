#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QWheelEvent>
#include <random>

#include "tests/app/window_driver.h"

using namespace opscope;
using namespace opscope::test;

// OPSCOPE_WALKS sets the number of seeds.
class WalkTest : public QObject, WindowDriver {
  Q_OBJECT

  size_t below(size_t count) { return random_() % count; }

  QPoint anywhere(const QWidget& widget) {
    return {static_cast<int>(below(widget.width())), static_cast<int>(below(widget.height()))};
  }

  QWidget* front() {
    QWidget* modal = QApplication::activeModalWidget();
    return modal != nullptr ? modal : window_.get();
  }

  void dropAny() {
    QStringList paths;
    for (const QDir folder : {qt(samplePath("")), qt(dataPath(""))}) {
      for (const QFileInfo& file : folder.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
        paths << file.filePath();
    }
    sendDrop(paths[static_cast<qsizetype>(drops_++ * 7 % paths.size())].toStdString(), anywhere(*window_));
  }

  void pressAny() {
    std::vector<QKeyCombination> keys = {Qt::Key_Escape, Qt::Key_Return, Qt::Key_Tab,  Qt::Key_Space,     Qt::Key_Left,
                                         Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down, Qt::Key_Backspace, Qt::Key_W,
                                         Qt::Key_A,      Qt::Key_S,      Qt::Key_D};
    for (const QAction* command : window_->findChildren<QAction*>()) {
      if (!command->shortcut().isEmpty() && command->text() != "Quit") keys.push_back(command->shortcut()[0]);
    }
    const QKeyCombination key = keys[below(keys.size())];
    QWidget* focus = QApplication::focusWidget();
    QTest::keyClick(focus != nullptr ? focus : front(), key.key(), key.keyboardModifiers());
  }

  void useMouse() {
    QWindow* window = front()->windowHandle();
    const QPoint at = anywhere(*front());
    switch (below(5)) {
      case 0:
        return QTest::mouseDClick(window, Qt::LeftButton, {}, at);
      case 1: {
        const QPoint to = anywhere(*front());
        QTest::mousePress(window, Qt::LeftButton, {}, at);
        QTest::mouseMove(window, to);
        return QTest::mouseRelease(window, Qt::LeftButton, {}, to);
      }
      case 2: {
        const QPoint turn(0, (static_cast<int>(below(21)) - 6) * 120);
        QWheelEvent wheel(at, window->mapToGlobal(at), {}, turn, {},
                          below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(window, &wheel);
        return;
      }
      default:
        QTest::mouseMove(window, at);
        return QTest::mouseClick(window, Qt::LeftButton, {}, at);
    }
  }

  // Menus wait in loops of their own, and a file dialog could write or delete anywhere.
  static void dismissMenusAndFileDialogs() {
    for (QWidget* widget : QApplication::topLevelWidgets()) {
      if (widget->isVisible() &&
          (qobject_cast<QMenu*>(widget) != nullptr || qobject_cast<QFileDialog*>(widget) != nullptr))
        widget->close();
    }
  }

  void takeStep() {
    const size_t choice = below(100);
    if (window_->tabCount() == 0 || choice < 4) {
      dropAny();
    } else if (choice < 7 || window_->tabCount() > 4) {
      emit window_->currentTab()->closeRequested();
    } else if (choice < 15) {
      QTest::keyClick(front(), static_cast<Qt::Key>(Qt::Key_1 + below(9)), Qt::ControlModifier);
    } else if (choice < 50) {
      pressAny();
    } else {
      useMouse();
    }
    dismissMenusAndFileDialogs();
    if (QWidget* modal = QApplication::activeModalWidget(); modal != nullptr && below(6) == 0) modal->close();
    if (QApplication::activeWindow() != front()) front()->activateWindow();
    // Mostly the next step waits for the work, but not always.
    if (below(4) != 0) LatestJob::waitForAll();
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (window_->currentView() != nullptr) pagesSeen_.insert(pageId());
  }

  std::mt19937 random_{0};  // NOLINT(bugprone-random-generator-seed)
  size_t drops_ = 0;
  std::set<QString> pagesSeen_;

 private slots:
  void initTestCase() { qputenv("OPSCOPE_EDITOR", "true"); }
  void init() { openWindow(); }
  void cleanup() { closeWindow(); }

  void aRandomWalkLeavesAWindowThatWorks_data() {
    QTest::addColumn<int>("seed");
    for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("OPSCOPE_WALKS"), 3); ++seed)
      QTest::addRow("%d", seed) << seed;
  }

  void aRandomWalkLeavesAWindowThatWorks() {
    QFETCH(const int, seed);
    random_.seed(seed);
    QTimer watch;
    connect(&watch, &QTimer::timeout, this, dismissMenusAndFileDialogs);
    watch.start(20);
    for (int step = 0; step < 600; ++step) takeStep();
    while (window_->tabCount() > 0) emit window_->currentTab()->closeRequested();
    dropPath(samplePath("ruy-768.trace"));
    QCOMPARE(state().profile().tracks.size(), 4U);
  }

  void theWalksWentEverywhere() {
    QVERIFY(drops_ >= 40);
    QVERIFY(pagesSeen_.size() >= 7);
  }

  void theWindowMayCloseDuringALoadOrAnAnalysis() {
    dropPath(samplePath("pytorch-transformer.json.gz"));
    state().setSearch("mm");
    QVERIFY(state().busy());
    window_->open({qt(samplePath("pytorch-ddp"))});
    QVERIFY(window_->currentTab()->loading());
    closeWindow();
    QApplication::processEvents();
  }
};

QTEST_MAIN(WalkTest)
#include "walk_test.moc"
