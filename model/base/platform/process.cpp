#include "model/base/platform/process.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "model/base/platform/memory.h"

namespace opscope {

void prepareProcess() {
  returnLargeBlocksWhenFreed();
  // A write past `ulimit -f` then fails, like one to a full disk, instead of ending the program.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool standardErrorIsTerminal() { return ::isatty(STDERR_FILENO) != 0; }

bool hasDisplay() {
  const auto isSet = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") || isSet("QT_QPA_PLATFORM");
}

std::filesystem::path programFolder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

}  // namespace opscope
