#pragma once

#include <QPainter>
#include <span>

#include "model/profile/profile.h"
#include "views/canvas/shapes.h"

// How time divides among the phases of ops. `ns` is by MeasureId; measures that are no phase are ignored.
namespace opscope {

std::vector<BarPart> phaseParts(const Profile& profile, std::span<const double> ns, const Theme& theme);
void drawPhaseBar(QPainter& painter, const QRectF& rect, const Profile& profile, std::span<const double> ns,
                  const Theme& theme);
// A line for each.
QString describePhases(const Profile& profile, std::span<const double> ns);

}  // namespace opscope
