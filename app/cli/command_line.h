#pragma once

#include <QStringList>
#include <optional>
#include <ostream>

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

}  // namespace opscope::cli
