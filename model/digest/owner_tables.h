#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/analysis/ops/group_by.h"
#include "model/profile/profile.h"

namespace opscope {

// The time of each owner, kept so that runs can be compared by owner without their slices.
struct OwnerTable {
  struct Sum {
    int64_t calls = 0;
    Ticks self = 0;
    double squares = 0;  // Of its time in each step.
  };
  struct Row {
    std::string name;
    std::string detail;                // An operator's shapes, or a line's function.
    std::optional<uint32_t> outer;     // For an operator: the earlier row of the one that called it.
    OpClass opClass = OpClass::Other;  // That with the most time.
    bool owned = false;
    Sum whole;
    std::map<StepPhase, Sum> steady;
  };

  GroupBy by = GroupBy::Name;
  std::vector<Row> rows;  // Without the work that was launched before the recording.
};

struct OwnerTables {
  Section section = Section::DeviceOps;  // The device's, or for a profile without one, the host's.
  std::vector<OwnerTable> tables;        // For the groupings that the profile records. Operators have their shapes.

  // Null if there is none.
  const OwnerTable* find(GroupBy by) const;
};

// Those that runs can be compared by. Here, shape stands for the operator with its shapes.
inline constexpr std::array kOwnerGroupings = {GroupBy::Operator, GroupBy::Shape,      GroupBy::Module, GroupBy::Layer,
                                               GroupBy::Source,   GroupBy::Annotation, GroupBy::Pass};

OwnerTables ownerTablesOf(const Profile& profile);

}  // namespace opscope
