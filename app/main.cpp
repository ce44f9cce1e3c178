
#include <QApplication>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>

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
  // Abseil's tables cannot be destroyed after they have failed to grow, so a command ends on the spot.
  std::set_new_handler([] {
    std::fputs("opscope: there is not enough memory. Set TMPDIR to a disk with room, or capture fewer steps.\n",
               stderr);
    std::_Exit(cli::kExitFailed);
  });
  if (const auto status = cli::run(arguments, {std::cout, std::cerr, standardErrorIsTerminal()})) return *status;
  std::set_new_handler(nullptr);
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
