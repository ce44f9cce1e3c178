// Starts the real window as the program does, opens FILE if one is named, paints its timeline, and exits at once.
#include <QApplication>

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
  while (argc > 1 && window.currentTab()->loading()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  if (argc > 1 && window.currentView() == nullptr) return 2;
  if (argc > 1) window.currentView()->showPage(kTimelineView);
  QApplication::processEvents();
  window.repaint();
  std::quick_exit(0);
}
