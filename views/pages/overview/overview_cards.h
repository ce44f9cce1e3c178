#pragma once

#include "model/analysis/summary/summary.h"
#include "model/session/document.h"
#include "views/canvas/figure.h"
#include "views/cards/card.h"

namespace opscope {

// Those that the profile has data for.
// With the straggler, if the document is of a job's ranks.
Summary summaryOf(const Document& document, const Scope& scope);

Cards overviewCards(const Document& document, const Scope& scope, const Summary& summary);

Figure overviewFigure(const Document& document, const Scope& scope, const Summary& summary);

}  // namespace opscope
