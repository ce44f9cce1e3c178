#include "model/base/platform/temporary.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace opscope {

std::string temporaryFolder() {
  if (const char* chosen = std::getenv("TMPDIR"); chosen != nullptr && *chosen != '\0') return chosen;
  // /tmp is often held in memory, which is what a temporary file is meant to spare.
  return ::access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

int openUnnamedFile(const std::string& folder) {
#ifdef O_TMPFILE
  if (const int descriptor = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600); descriptor >= 0)
    return descriptor;
#endif
  std::string name = folder + "/opscope-XXXXXX";
  const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
  if (descriptor >= 0) ::unlink(name.c_str());
  return descriptor;
}

}  // namespace opscope
