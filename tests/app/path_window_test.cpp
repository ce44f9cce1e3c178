#include <QMenu>
#include <QSlider>

#include "model/session/document_path.h"
#include "tests/app/window_driver.h"

using namespace opscope;
using namespace opscope::test;

class PathWindowTest : public QObject, WindowDriver {
  Q_OBJECT

  // The second kernel is hidden behind the host's last op.
  void dropTrace() {
    drop(traceOf({launched("gemm", 0, 20, 1000, 1), slice("cudaDeviceSynchronize", 30, 993, "cuda_runtime"),
                  slice("aten::add", 1023, 500), launched("relu", 1030, 1050, 100, 2)}));
  }

  void askWhatIfFaster(const char* name) {
    const QPoint at = centreOf(name).toPoint();
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, timeline().mapToGlobal(at));
    QApplication::sendEvent(&timeline(), &event);
    auto* menu = timeline().findChild<QMenu*>();
    const QList<QAction*> entries = menu->actions();
    const auto entry = std::ranges::find(entries, "What if this were faster?", &QAction::text);
    QVERIFY(entry != entries.end());
    menu->hide();
    (*entry)->trigger();
    window_->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(window_.get()));
    settle();
  }

  TimelineView* predictedTimeline() { return window_->findChild<PredictedTimeline*>()->findChild<TimelineView*>(); }

 private slots:
  void init() { openWindow(); }
  void cleanup() { closeWindow(); }

  void theTimelineLightsThePathAndWalksIt() {
    dropTrace();
    press(Qt::Key_P);
    QVERIFY(state().highlight()->contains(sliceNamed(state().profile(), "gemm")));
    QVERIFY(!state().highlight()->contains(sliceNamed(state().profile(), "relu")));
    QStringList walked;
    for (int turn = 0; turn < 4; ++turn) {
      press(Qt::Key_Greater);
      walked << selectedName();
    }
    QCOMPARE(walked, (QStringList{"cudaLaunchKernel", "gemm", "cudaDeviceSynchronize", "aten::add"}));
    press(Qt::Key_P);
    QCOMPARE(state().highlight(), nullptr);
  }

  void opsHaveTheirTimeOnThePath() {
    dropTrace();
    QCOMPARE(named(state().report()->rows, "gemm").pathNs, std::optional(1e6));
    QCOMPARE(named(state().report()->rows, "relu").pathNs, std::optional(0.0));
  }

  void aRightClickLeadsToASliderAndThePredictedRun() {
    dropTrace();
    askWhatIfFaster("gemm");
    QCOMPARE(pageId(), "path");
    window_->currentView()->findChild<QSlider*>()->triggerAction(QSlider::SliderToMaximum);
    press(Qt::Key_2, Qt::ControlModifier);
    QCOMPARE(predictedTimeline(), nullptr);
    press(Qt::Key_P, Qt::ShiftModifier);
    QVERIFY(state().showsPrediction());
    QVERIFY(predictedTimeline() != nullptr);
    const Profile& predicted = predictedTimeline()->state().profile();
    QCOMPARE(predicted.slices.length[sliceNamed(predicted, "gemm")], 0);
    QCOMPARE(predictedTimeline()->viewport().range(), timeline().viewport().range());
    state().setChanges({});
    QCOMPARE(predictedTimeline(), nullptr);
  }
};

QTEST_MAIN(PathWindowTest)
#include "path_window_test.moc"
