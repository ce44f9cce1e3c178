#pragma once

#include "model/analysis/summary/summary.h"
#include "model/session/document.h"

namespace opscope {

// With the straggler, if the document is of a job's ranks.
Summary summaryOf(const Document& document, const Scope& scope);

}  // namespace opscope
