#pragma once

#include <optional>

#include "views/state/view_state.h"

namespace opscope {

inline constexpr const char* kAutomaticSteps = "Find steps automatically";

// For the menu of a right click on an op or one of its slices, or without `op` on neither.
// `faster` is for a row that is of several ops.
void addOpEntries(QMenu& menu, ViewState& state, std::optional<OpId> op, std::optional<Change> faster = {});

}  // namespace opscope
