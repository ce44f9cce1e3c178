#pragma once

#include "model/analysis/summary/summary.h"
#include "model/tables/columns.h"

// The columns of series and of a metric report, whose values are in each row's own unit. They refer to `profile`.
namespace opscope {

Columns<SeriesSummary> seriesColumns(Output output, const Profile& profile);
Columns<const Distribution*> distributionColumns(Output output);
Columns<const Counter*> counterColumns(Output output);
Columns<Dump> dumpColumns(Output output);
Columns<Total> totalColumns(Output output);

}  // namespace opscope
