#pragma once

#include "model/analysis/ops/op_statistics.h"
#include "model/tables/columns.h"

namespace opscope {

// What the columns of some rows of ops depend on.
struct OpListing {
  GroupBy by = GroupBy::Name;
  bool withSpread = true;
  double selfNs = 0;  // Of all the rows, for their shares.
};

// They refer to `profile`.
Columns<OpRow> opColumns(Output output, const Profile& profile, const OpListing& listing);

}  // namespace opscope
