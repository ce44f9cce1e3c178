#pragma once

#include "model/digest/ranks/run.h"
#include "model/tables/columns.h"

namespace opscope {

struct RankRow {
  const Rank& rank;
  const RankResult& result;
};

std::vector<RankRow> rankRows(const Run& run);
Columns<RankRow> rankColumns(Output output);

}  // namespace opscope
