#pragma once

#include <filesystem>

namespace opscope {

// Call it once, first thing.
void prepareProcess();

bool standardErrorIsTerminal();
// Whether a window can be opened.
bool hasDisplay();

// Where the running program lies; empty if the system does not tell.
std::filesystem::path programFolder();

}  // namespace opscope
