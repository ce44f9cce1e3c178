#pragma once

#include "model/analysis/summary/summary.h"
#include "model/session/document.h"
#include "views/canvas/figure.h"
#include "views/cards/card.h"

namespace opscope {

// Those that the profile has data for.
Cards overviewCards(const Document& document, const Scope& scope, const Summary& summary);

Figure overviewFigure(const Document& document, const Scope& scope, const Summary& summary);

}  // namespace opscope
