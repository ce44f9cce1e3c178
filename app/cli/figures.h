#pragma once

#include "model/analysis/breakdown.h"
#include "model/analysis/roofline.h"
#include "views/canvas/figure.h"
#include "views/catalog.h"

namespace opscope::cli {

// What a user would set on the pages.
struct FigureChoices {
  std::optional<Section> section;
  GroupBy by = GroupBy::Name;
  bool bottomUp = false;
  Peaks peaks;
};

// The profile must have data for the view, and outlive the figure.
Figure figureFor(View view, const std::shared_ptr<const Profile>& profile, const Scope& scope,
                 const FigureChoices& choices);

}  // namespace opscope::cli
