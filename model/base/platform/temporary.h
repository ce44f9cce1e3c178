#pragma once

#include <string>

namespace opscope {

std::string temporaryFolder();

// A file that is gone once it is closed, however the program ends. Its descriptor, or -1 with errno set.
int openUnnamedFile(const std::string& folder);

}  // namespace opscope
