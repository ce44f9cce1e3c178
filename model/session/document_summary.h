#pragma once

#include "model/analysis/summary/summary.h"
#include "model/session/document.h"

namespace opscope {

// With the straggler, if the document is of a job's ranks.
Summary summaryOf(const Document& document, const Scope& scope);

// Whether withPrices() would add any.
bool canBePriced(const Document& document, const Scope& scope, const Summary& summary);
Summary withPrices(const Document& document, const Scope& scope, Summary summary);

}  // namespace opscope
