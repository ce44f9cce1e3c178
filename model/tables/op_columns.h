#pragma once

#include "model/analysis/ops/op_statistics.h"
#include "model/tables/columns.h"

namespace opscope {

// What the columns of some rows of ops depend on.
struct OpListing {
  Grouping by;
  bool withSpread = true;
  double selfNs = 0;  // Of all the rows, for their shares.
  bool withPath = false;
  std::vector<std::string> arguments;
};

// Whether its rows are named by paths, which are not shortened as kernels' names are.
bool namesPaths(GroupBy by);

// What stands after a row's name: its shapes, its function or its number of layers.
std::string noteOf(const Profile& profile, const OpRow& row, GroupBy by);

// What a row counts. An owner's row of device work counts its kernels, and not its own calls.
std::string_view nounOfCalls(const OpRow& row, GroupBy by);

// "97.2% has an owner", for the rows of one section. Empty unless `by` is an attribution.
std::string coverageText(std::span<const OpRow> rows, GroupBy by);

inline bool hasPathTimes(std::span<const OpRow> rows) {
  return std::ranges::any_of(rows, [](const OpRow& row) { return row.pathNs.has_value(); });
}

// They refer to `profile`.
Columns<OpRow> opColumns(Output output, const Profile& profile, const OpListing& listing);

}  // namespace opscope
