#pragma once

#include <memory>

#include "model/analysis/ops/flame.h"
#include "views/canvas/figure.h"
#include "views/cards/card.h"

namespace opscope {

struct FlameLook {
  std::shared_ptr<const FlameTree> tree;
  uint32_t focus = 0;  // The node that has the whole width.
  bool searching = false;
  std::function<void(uint32_t node)> zoomTo;
};

// The root is at the top. `profile` must outlive the card.
Card flameCard(const Profile& profile, const FlameLook& look);

// The paths under the focus that end in the most self time.
Card heaviestPathsCard(const Profile& profile, const FlameLook& look);

Figure flameFigure(const Profile& profile, const Scope& scope, FlameLook look);

}  // namespace opscope
