
#include <QApplication>
#include <iostream>

#include "app/cli/command_line.h"
#include "app/window/main_window.h"
#include "model/base/platform/process.h"
#include "views/canvas/bundled_data.h"
#include "views/canvas/paths.h"
#include "views/state/latest_job.h"

int main(int argc, char** argv) {
  using namespace opscope;
  prepareProcess();
  QStringList arguments;
  for (int index = 1; index < argc; ++index) arguments << qtPath(argv[index]);
  if (const auto status = cli::run(arguments, {std::cout, std::cerr, standardErrorIsTerminal()})) return *status;
  if (!hasDisplay()) {
    std::cerr << "opscope: there is no display for the window. The commands need none: see opscope --help.\n";
    return cli::kExitFailed;
  }

  int programOnly = 1;
  std::optional<BundledData> bundled(std::in_place);
  const QApplication application(programOnly, argv);
  bundled.reset();
  QApplication::setOrganizationName("opscope");
  QApplication::setApplicationName("opscope");
  QApplication::setDesktopFileName("opscope");
  {
    MainWindow window;
    const cli::WindowRequest request = cli::windowRequestOf(arguments);
    window.open(request.paths, request.flags);  // Loads while the window comes up.
    window.show();
    for (const QString& folder : request.watchedFolders) window.watch(folder, request.flags);
    QApplication::exec();
  }
  LatestJob::waitForAll();
  return cli::kExitDone;
}
