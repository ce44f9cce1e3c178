#pragma once

#include "model/analysis/findings/finding.h"
#include "views/cards/card.h"

namespace opscope {

// A click on a finding selects its evidence.
Card findingsCard(const std::vector<Finding>& findings, bool warned);

}  // namespace opscope
