#pragma once

#include "model/profile/op.h"

namespace opscope {

// Gives the op that trait, and the kind that `name` suggests.
void markCollective(Op& op, std::string_view name);
// The same, by the first of its own names that suggests one.
void markCollective(Op& op);
CollectiveKind collectiveKindOf(std::string_view name);

}  // namespace opscope
