#include "app/cli/command_line.h"

#include <fmt/format.h>

#include "app/cli/invocation.h"
#include "model/base/limits.h"
#include "model/text/names.h"

namespace opscope::cli {
namespace {

std::vector<Subcommand> subcommands() {
  return {summaryCommand(), opsCommand(),    pathCommand(),   whatIfCommand(), memoryCommand(),
          hloCommand(),     sqlCommand(),    exportCommand(), reportCommand(), diffCommand(),
          ranksCommand(),   digestCommand(), convertCommand()};
}

std::string generalHelp() {
  std::string help =
      "opscope shows why a machine-learning model is slow.\n\n"
      "Usage:\n  opscope [PATH...]            open the window\n  opscope COMMAND PATH...      no display needed\n\n"
      "Commands:\n";
  for (const Subcommand& command : subcommands()) help += fmt::format("  {:<9} {}\n", command.name, command.purpose);
  return help +
         "\nA PATH is a file, a folder, an archive, or - for standard input.\n`opscope COMMAND --help` lists its "
         "options, "
         "and `opscope --version` prints the version.\n\nExample:\n  opscope summary trace.json.gz\n";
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

}  // namespace

std::optional<int> run(const QStringList& arguments, const Streams& streams) {
  for (const Subcommand& command : subcommands()) {
    if (arguments.value(0) == command.name) return runSubcommand(command, arguments, streams);
  }
  for (const QString& argument : arguments) {
    if (argument == "--") break;
    if (argument == "-" || !argument.startsWith('-')) continue;
    if (argument == "--help" || argument == "-h" || argument == "--version") {
      streams.out << (argument == "--version" ? "opscope " OPSCOPE_VERSION "\n" : generalHelp());
      return kExitDone;
    }
    streams.err << fmt::format("opscope: {} is no option of the window. See opscope --help.\n",
                               printable(argument.toStdString()));
    return kExitFailed;
  }
  return std::nullopt;
}

}  // namespace opscope::cli
