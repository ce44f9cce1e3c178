#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/analysis/ops/attribution.h"
#include "model/analysis/ops/group_by.h"
#include "model/profile/profile.h"

namespace opscope {

// Whether the profile records anything that sets this grouping apart from the one by name.
bool isUseful(GroupBy grouping, const Profile& profile);

// Whether a profile of totals has lost what the grouping needs.
bool needsSlices(GroupBy grouping, const Profile& profile);

// Sorts slices into groups, numbered from 0 as they are met. No group reaches across sections.
class Grouper {
 public:
  struct Group {
    std::string name;
    std::string shape;
    Section section;
    // In an attribution: whether it has an owner, and the op that it is named after.
    bool owned = false;
    std::optional<OpId> owner;
  };

  Grouper(const Profile& profile, const Grouping& by);

  uint32_t groupOf(SliceId slice) {
    if (argument_ != nullptr) return groupByArgument(slice);
    const OpId op = profile_.slices.op[slice];

    return perSlice_ ? groupOf(op, attribution_.of(slice)) : groupOfOp(op);
  }
  uint32_t groupOfOp(OpId op) {
    if (byOp_[op] == kUnknown) byOp_[op] = groupOf(op, attribution_.ofOp(op));
    return byOp_[op];
  }
  // Otherwise all slices of an op are in one group.
  bool goesBySlice() const { return perSlice_; }
  const std::vector<Group>& groups() const { return groups_; }

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  uint32_t groupOf(OpId op, Owner owner);
  uint32_t groupByArgument(SliceId slice);
  Group describe(const Op& op, Owner owner) const;

  const Profile& profile_;
  GroupBy by_;
  bool perSlice_;
  std::vector<Group> groups_;
  std::vector<uint32_t> byOp_;
  Attribution attribution_;
  absl::flat_hash_map<std::tuple<OpId, OpId, ShapeId, Pass, Unowned>, uint32_t> byOwner_;
  absl::flat_hash_map<std::tuple<Section, OpId, std::string, std::string>, uint32_t> byKey_;
  std::shared_ptr<const ArgumentColumn> argument_;
  absl::flat_hash_map<std::pair<Section, std::pair<uint8_t, uint64_t>>, uint32_t> byValue_;
};

}  // namespace opscope
