#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <filesystem>

#include "app/cli/figure_options.h"
#include "app/cli/invocation.h"
#include "model/base/limits.h"
#include "model/base/platform/process.h"
#include "model/text/names.h"
#include "views/canvas/paths.h"
#include "views/pages/arranging.h"

namespace opscope::cli {
namespace {

std::vector<Subcommand> subcommands() {
  return {summaryCommand(), opsCommand(),    pathCommand(),    whatIfCommand(),   memoryCommand(),
          hloCommand(),     sqlCommand(),    exportCommand(),  reportCommand(),   diffCommand(),
          ranksCommand(),   digestCommand(), convertCommand(), workspaceCommand()};
}

std::string generalHelp() {
  std::string help =
      "opscope shows why a machine-learning model is slow.\n\n"
      "Usage:\n  opscope [PATH...]            open the window\n  opscope COMMAND PATH...      no display needed\n\n"
      "Commands:\n";
  for (const Subcommand& command : subcommands()) help += fmt::format("  {:<9} {}\n", command.name, command.purpose);
  return help +
         "\nOptions of the window:\n  --view VIEW  --range FROM:TO  --step N  --filter QUERY   what to show first\n"
         "  --watch FOLDER   open each capture that appears there\n"
         "\nA PATH is a file, a folder, an archive, a workspace, or - for standard input.\n`opscope COMMAND --help` "
         "lists its "
         "options.\n"
         "`opscope --samples` prints the folder of the samples, and `opscope --version` the version.\n\nExample:\n  "
         "opscope summary trace.json.gz\n";
}

std::string helpFor(const Subcommand& command, const QList<QCommandLineOption>& options) {
  std::string help =
      fmt::format("Usage: opscope {} {} [OPTION...]\n{}\n\nOptions:\n", command.name, command.paths, command.purpose);
  for (const QCommandLineOption& option : options) {
    QStringList names = option.names();
    for (QString& name : names) name.prepend(name.size() == 1 ? "-" : "--");
    help += fmt::format("  {:<20} {}\n", (names.join(", ") + ' ' + option.valueName()).toStdString(),
                        option.description().toStdString());
  }
  return help + fmt::format("\nExample:\n  {}\n", command.example);
}

int runSubcommand(const Subcommand& command, const QStringList& arguments, const Streams& streams) {
  const QList<QCommandLineOption> options = command.options + Invocation::commonOptions();
  QCommandLineParser parser;
  parser.addOptions(options);
  if (!parser.parse(arguments)) {
    streams.err << fmt::format("opscope: {} See opscope {} --help.\n", printable(parser.errorText().toStdString()),
                               command.name);
    return kExitFailed;
  }
  if (parser.isSet("help")) {
    streams.out << helpFor(command, options);
    return kExitDone;
  }
  Invocation invocation(parser, options, streams);
  try {
    command.run(invocation);
  } catch (const std::bad_alloc&) {
    invocation.fail("there is not enough memory. Close other programs, or capture fewer steps.");
  } catch (const LimitExceeded& limit) {
    invocation.fail(fmt::format("the run {}.", limit.what()));
  }
  if (!streams.out.flush()) invocation.fail("cannot write to standard output");
  return invocation.exitStatus();
}

constexpr std::array kWindowOptions = {"view", "range", "step", "filter", "watch"};

// `other` gets the first option that is none of the window's, or that lacks its value.
WindowRequest readRequest(QStringList arguments, QString& other) {
  WindowRequest request;
  while (!arguments.isEmpty() && other.isEmpty()) {
    const QString argument = arguments.takeFirst();
    const std::string name = argument.section('=', 0, 0).mid(2).toStdString();
    if (argument == "--") {
      request.paths += std::exchange(arguments, {});
    } else if (argument == "-" || !argument.startsWith('-')) {
      request.paths << argument;
    } else if (!argument.startsWith("--") || std::ranges::count(kWindowOptions, name) == 0 ||
               (!argument.contains('=') && arguments.isEmpty())) {
      other = argument;
    } else {
      const QString value = argument.contains('=') ? argument.section('=', 1) : arguments.takeFirst();
      if (name == "watch") request.watchedFolders << value;
      if (name != "watch") request.flags[name] = {value.toStdString()};
    }
  }
  return request;
}

// Empty if there is none.
std::string faultOf(const WindowRequest& request, const QString& other) {
  if (!other.isEmpty())
    return other.toStdString() + (std::ranges::count(kWindowOptions, other.mid(2).toStdString()) > 0
                                      ? " needs a value"
                                      : " is no option of the window");
  StoredFlags flags(request.flags);
  const ScopeFlags checked(flags);
  if (flags.isSet("view") && pageOfView(flags.value("view")) == nullptr) flags.fail("--view takes one of " + viewIds());
  if (!request.flags.empty() && request.paths.isEmpty() && request.watchedFolders.isEmpty())
    flags.fail("name the profile that these options are for");
  for (const QString& folder : request.watchedFolders) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(nativePath(folder), ignored))
      flags.fail("--watch " + folder.toStdString() + ": there is no such folder");
  }
  return flags.faults.empty() ? "" : flags.faults[0];
}

}  // namespace

WindowRequest windowRequestOf(const QStringList& arguments) {
  QString other;
  return readRequest(arguments, other);
}

std::optional<int> run(const QStringList& arguments, const Streams& streams) {
  for (const Subcommand& command : subcommands()) {
    if (arguments.value(0) == command.name) return runSubcommand(command, arguments, streams);
  }
  QString other;
  const WindowRequest request = readRequest(arguments, other);
  if (other == "--help" || other == "-h" || other == "--version") {
    streams.out << (other == "--version" ? "opscope " OPSCOPE_VERSION "\n" : generalHelp());
    return kExitDone;
  }
  if (other == "--samples") {
    streams.out << (programFolder() / "../share/opscope/samples").lexically_normal().string() << '\n';
    return kExitDone;
  }
  const std::string fault = faultOf(request, other);
  if (fault.empty()) return std::nullopt;
  streams.err << fmt::format("opscope: {}. See opscope --help.\n", printable(fault));
  return kExitFailed;
}

}  // namespace opscope::cli
