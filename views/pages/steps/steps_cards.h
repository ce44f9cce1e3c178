#pragma once

#include "model/session/document_steps.h"
#include "views/canvas/figure.h"
#include "views/cards/time_cards.h"

namespace opscope {

// Both refer to `profile`. `choose` is called for a click on a step's bar.
Cards stepsCards(const Profile& profile, const AllSteps& steps, const StepInFocus& focus, const StepAction& choose);
Figure stepsFigure(const Profile& profile, const AllSteps& steps, const StepInFocus& focus);

}  // namespace opscope
