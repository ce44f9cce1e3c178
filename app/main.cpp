#include <iostream>

#include "app/cli/command_line.h"

int main(int argc, char** argv) {
  QStringList arguments;
  for (int index = 1; index < argc; ++index) arguments << QString::fromLocal8Bit(argv[index]);
  return opscope::cli::run(arguments.isEmpty() ? QStringList{"--help"} : arguments, {std::cout, std::cerr})
      .value_or(opscope::cli::kExitFailed);
}
