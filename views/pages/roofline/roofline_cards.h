#pragma once

#include <memory>

#include "model/analysis/ops/roofline.h"
#include "views/canvas/figure.h"
#include "views/cards/card.h"

namespace opscope {

// The chart, and a table of the ops with the most time. `profile` must outlive them.
Cards rooflineCards(const Profile& profile, const std::shared_ptr<const Roofline>& roofline);

Figure rooflineFigure(const Profile& profile, const Scope& scope, const std::shared_ptr<const Roofline>& roofline);

}  // namespace opscope
