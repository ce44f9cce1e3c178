#pragma once

namespace opscope {

// Call it once, first thing.
void prepareProcess();

bool standardErrorIsTerminal();
// Whether a window can be opened.
bool hasDisplay();

}  // namespace opscope
