#pragma once

#include "model/analysis/memory/memory_peaks.h"
#include "views/canvas/figure.h"
#include "views/pages/metrics/plot_card.h"

namespace opscope {

// The series, distributions and counters whose names match.
Cards metricsCards(const Document& document, const Query& filter, const std::shared_ptr<const PlotLook>& look,
                   const std::vector<MemoryPeak>& peaks);

Figure metricsFigure(const Document& document, const Query& filter, TimeRange range, bool asRates = true);

}  // namespace opscope
