#pragma once

#include <QStringList>
#include <optional>
#include <ostream>

#include "model/session/workspace/workspace.h"

namespace opscope::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitRegressed = 1;
inline constexpr int kExitFailed = 2;

struct Streams {
  std::ostream& out;  // Results.
  std::ostream& err;  // Warnings, errors and progress.
  bool showProgress = false;
};

// Runs a subcommand, --help or --version, and gives the exit status. Gives nothing if `arguments`, which lack the
// program's name, ask for the window.
std::optional<int> run(const QStringList& arguments, const Streams& streams);

struct WindowRequest {
  QStringList paths;
  FlagValues flags;  // What to show of each.
  QStringList watchedFolders;
};

// For arguments that run() has let pass.
WindowRequest windowRequestOf(const QStringList& arguments);

}  // namespace opscope::cli
