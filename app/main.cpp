#include <unistd.h>

#include <QApplication>
#include <iostream>

#include "app/cli/command_line.h"
#include "app/window/main_window.h"
#include "model/base/memory.h"
#include "views/state/latest_job.h"

namespace {

bool hasDisplay() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

}  // namespace

int main(int argc, char** argv) {
  using namespace opscope;
  returnLargeBlocksWhenFreed();
  QStringList arguments;
  for (int index = 1; index < argc; ++index) arguments << QString::fromLocal8Bit(argv[index]);
  if (const auto status = cli::run(arguments, {std::cout, std::cerr, isatty(STDERR_FILENO) != 0})) return *status;
  if (!hasDisplay()) {
    std::cerr << "opscope: there is no display for the window. The commands need none: see opscope --help.\n";
    return cli::kExitFailed;
  }

  int programOnly = 1;
  const QApplication application(programOnly, argv);
  QApplication::setOrganizationName("opscope");
  QApplication::setApplicationName("opscope");
  {
    MainWindow window;
    arguments.removeOne("--");
    window.open(arguments);  // Loads while the window comes up.
    window.show();
    QApplication::exec();
  }
  LatestJob::waitForAll();
  return cli::kExitDone;
}
