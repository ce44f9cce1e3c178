#pragma once

#include <memory>
#include <vector>

#include "model/analysis/ops/breakdown.h"
#include "views/canvas/figure.h"

// Each refers to its profile, which must outlive it.
namespace opscope {

// As many of the most costly rows as fit, and the remainder.
Figure opsFigure(const Profile& profile, const Scope& scope, const std::shared_ptr<const OpReport>& report);

// The breakdown of each report, one below the other.
Figure categoriesFigure(const Profile& profile, const Scope& scope, const std::vector<OpReport>& reports);

}  // namespace opscope
