#pragma once

#include "views/canvas/theme.h"

namespace opscope {

// Gives the whole application this theme's palette, font and style sheet.
void applyTheme(const Theme& theme);
const Theme& currentTheme();

}  // namespace opscope
