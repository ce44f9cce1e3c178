#pragma once

#include <string_view>
#include <vector>

#include "views/view_spec.h"

namespace opscope {

// In the order in which the command line lists them.
Views allViews();
// Null if there is none.
const ViewSpec* findView(std::string_view id);
// Those that have a page, in the order of the rail.
std::vector<const ViewSpec*> allPages();

}  // namespace opscope
