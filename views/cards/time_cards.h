#pragma once

#include "model/analysis/summary/summary.h"
#include "views/canvas/shapes.h"
#include "views/cards/card.h"

// Cards that show where time went.
namespace opscope {
std::vector<BarPart> activityParts(const DeviceTimes& times, bool onHost, const Theme& theme);

// Compute, exposed communication, copies and idle time, which add up to the devices' time; or the host's.
Card activityCard(const Profile& profile, const Summary& summary);
Card phasesCard(const Profile& profile, const Breakdown& breakdown);
QColor colourOf(StepPhase phase, const Theme& theme);

// A bar for each step, which can be clicked.
using StepAction = std::function<void(ViewState& state, const Step& step)>;
Card stepsCard(const Profile& profile, const StepReport& report, const StepAction& choose,
               const Step* chosen = nullptr);

}  // namespace opscope
