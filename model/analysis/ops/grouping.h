#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <string>
#include <vector>

#include "model/derive/owners.h"
#include "model/profile/profile.h"

namespace opscope {

// Those from Scope on are attributions: a slice counts towards what called or launched it.
enum class GroupBy : uint8_t {
  Name,
  Category,
  Class,
  Type,
  Kernel,
  Scope,
  Shape,
  Source,
  Operator,
  Annotation,
  Module,
  Pass
};
inline constexpr std::array kGroupings = {GroupBy::Name,     GroupBy::Category,   GroupBy::Class,  GroupBy::Type,
                                          GroupBy::Kernel,   GroupBy::Scope,      GroupBy::Shape,  GroupBy::Source,
                                          GroupBy::Operator, GroupBy::Annotation, GroupBy::Module, GroupBy::Pass};
EnumNames<GroupBy> namesOf(GroupBy any);

// Whether the profile records anything that sets this grouping apart from the one by name.
bool isUseful(GroupBy grouping, const Profile& profile);

// Whether a profile of totals has lost what the grouping needs.
bool needsSlices(GroupBy grouping, const Profile& profile);

inline constexpr std::string_view kNotRecorded = "(not recorded)";

// The nearest of `slice` and its callers whose op has this field of its origin; kNoSlice if none has.
SliceId nearestWith(const Profile& profile, SliceId slice, std::string OpOrigin::* field);

// Its input shapes, or those of the operator that launched it; 0 if not recorded.
ShapeId inputShapeOf(const Profile& profile, SliceId slice, LaunchingOperators& operators);

// Sorts slices into groups, numbered from 0 as they are met. No group reaches across sections.
class Grouper {
 public:
  struct Group {
    std::string name;
    std::string shape;
    Section section;
  };

  Grouper(const Profile& profile, GroupBy by);

  uint32_t groupOf(SliceId slice) {
    const OpId op = profile_.slices.op[slice];
    return perSlice_ ? groupOf(op, detailOf(slice)) : groupOfOp(op);
  }
  uint32_t groupOfOp(OpId op) {
    if (byOp_[op] == kUnknown) byOp_[op] = groupOf(op, by_ == GroupBy::Shape ? 0 : op);
    return byOp_[op];
  }
  // Otherwise all slices of an op are in one group.
  bool goesBySlice() const { return perSlice_; }
  const std::vector<Group>& groups() const { return groups_; }

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  // The shape, or the op that the slice is attributed to.
  uint32_t detailOf(SliceId slice);
  Owners holders() const;
  // Empty if the op is not of the kind that slices are attributed to.
  std::string_view attributionOf(const Op& op) const;
  uint32_t groupOf(OpId op, uint32_t detail);
  Group describe(const Op& op, uint32_t detail) const;

  const Profile& profile_;
  GroupBy by_;
  bool perSlice_;
  std::vector<Group> groups_;
  std::vector<uint32_t> byOp_;
  LaunchingOperators operators_;
  Owners holders_;  // The op that each slice is attributed to.
  absl::flat_hash_map<std::pair<OpId, uint32_t>, uint32_t> byDetail_;
  absl::flat_hash_map<std::tuple<Section, OpId, std::string, std::string>, uint32_t> byKey_;
};

}  // namespace opscope
