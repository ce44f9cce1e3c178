#pragma once

#include "model/digest/compare/comparison.h"
#include "model/tables/columns.h"

namespace opscope {

// They refer to `comparison`. For people, names are short as long as that tells apart the rows that are `listed`.
Columns<const ComparedItem*> comparisonColumns(Output output, const Comparison& comparison,
                                               const std::vector<const ComparedItem*>& listed = {});

}  // namespace opscope
