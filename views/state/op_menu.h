#pragma once

#include <QPoint>
#include <QWidget>
#include <optional>

#include "views/state/view_state.h"

namespace opscope {

inline constexpr const char* kAutomaticSteps = "Find steps automatically";

// The menu of a right click on an op or one of its slices, or without `op` on neither. `at` is on the screen.
// `faster` is for a row that is of several ops.
void showOpMenu(ViewState& state, std::optional<OpId> op, QWidget* parent, QPoint at,
                std::optional<Change> faster = {});

}  // namespace opscope
