#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <tuple>

#include "model/analysis/ops/op_statistics.h"

namespace opscope {

// Leads from a slice to the row that it counts towards, for figures that are added to finished rows.
class RowFinder {
 public:
  RowFinder(const Profile& profile, const Grouping& by, std::span<OpRow> rows);

  // Null if it is not among the rows.
  OpRow* rowOf(SliceId slice);

 private:
  OpId identityOf(OpId op) const { return oneOpInEach_ ? profile_.identityOf(op) : 0; }

  const Profile& profile_;
  bool oneOpInEach_;
  Grouper grouper_;
  EnumSet<Section> sections_;
  absl::flat_hash_map<std::tuple<Section, OpId, std::string_view, std::string_view>, OpRow*> byKey_;
  std::vector<OpRow*> byGroup_;
};

// Fills in OpRow::arguments. The rows are those of that scope and grouping.
void addArguments(const Profile& profile, const Scope& scope, const Grouping& by, std::span<const std::string> names,
                  std::span<OpRow> rows);

}  // namespace opscope
