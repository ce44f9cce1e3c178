#pragma once

#include "model/profile/stacks.h"
#include "views/cards/table_card.h"

namespace opscope {

// Opens "path:line" in the editor, or says why it cannot.
Action openingSource(const std::string& source);

// A row for each frame, the innermost first, that opens its line. A run of libraries' frames is one row.
void addStackRows(const Stacks& stacks, StackId stack, size_t mostRows, CardTable& table);

}  // namespace opscope
