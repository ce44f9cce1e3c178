// Starts the real window as the program does, opens FILE if one is named, paints its timeline, and exits at once.
// Prints how long that took, and the longest time for which the window did not answer meanwhile.
#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <iostream>

#include "app/window/main_window.h"
#include "model/base/platform/memory.h"
#include "views/pages/timeline/timeline_spec.h"

using namespace opscope;

int main(int argc, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  returnLargeBlocksWhenFreed();
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("opscope-bench");
  MainWindow window;
  window.open(QApplication::arguments().mid(1));
  window.show();
  QApplication::processEvents();
  QElapsedTimer sinceShown;
  sinceShown.start();
  qint64 lastBeatMs = 0;
  qint64 frozenMs = 0;
  const auto beat = [&] {
    const qint64 now = sinceShown.elapsed();
    frozenMs = std::max(frozenMs, now - std::exchange(lastBeatMs, now));
  };
  QTimer heart;
  QObject::connect(&heart, &QTimer::timeout, beat);
  heart.start(10);
  while (argc > 1 && window.currentTab()->loading()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  if (argc > 1 && window.currentView() == nullptr) return 2;
  if (argc > 1) window.currentView()->showPage(kTimelineView);
  QApplication::processEvents();
  window.repaint();
  beat();
  std::cout << R"({"open_ms": )" << lastBeatMs << R"(, "frozen_ms": )" << frozenMs << "}\n" << std::flush;
  std::quick_exit(0);
}
