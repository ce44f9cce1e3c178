#pragma once

#include <absl/container/flat_hash_map.h>

#include <string_view>
#include <utility>
#include <vector>

#include "model/analysis/ops/group_by.h"
#include "model/derive/lineage.h"

namespace opscope {

// Why a slice has no owner. All but the first are of device work.
enum class Unowned : uint8_t { NotRecorded, BeforeRecording, GraphReplay, GradientSync };
// The id is the name of its row, and the title explains that.
EnumNames<Unowned> namesOf(Unowned any);

// Whose a slice is, as far as the grouping asks.
struct Owner {
  static constexpr OpId kNoOp = Lineage::kNone;

  OpId op = kNoOp;
  ShapeId shape = 0;
  Pass pass = Pass::None;
  Unowned reason = Unowned::NotRecorded;
};

// Finds owners by the rules in docs/attribution.md. It is for one thread.
class Attribution {
 public:
  Attribution(const Profile& profile, GroupBy by);

  Owner of(SliceId slice);
  // For calls that have no slices.
  Owner ofOp(OpId op) const;
  std::string_view nameOf(Owner owner) const;

 private:
  // A weak claim gives way to a caller's strong one.
  enum class Claim : uint8_t { None, Weak, Strong };

  // Empty if the op is not of the kind that slices are attributed to.
  std::string_view labelOf(const Op& op) const;
  Claim claimOf(const Op& op) const;
  uint32_t inherit(const Call& call, uint32_t outer);
  uint32_t inheritPass(const Call& call, uint32_t outer) const;
  Unowned reasonFor(SliceId slice);

  const Profile& profile_;
  GroupBy by_;
  std::vector<Claim> claims_;  // By op.
  // Where the grouping has shapes, the lineage gives numbers of these, and not ops.
  std::vector<Owner> shaped_;
  absl::flat_hash_map<std::pair<OpId, ShapeId>, uint32_t> shapedNumbers_;
  Lineage lineage_;
  Owners reasons_;
};

}  // namespace opscope
