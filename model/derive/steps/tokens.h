#pragma once

#include <vector>

#include "model/producers/loop_roles.h"
#include "model/profile/profile.h"

namespace opscope {

using NameId = uint32_t;

// What a program did, in order and without durations: the text in which a period is looked for.
struct Tokens {
  Column<NameId> names;
  Column<SliceId> slices;       // One for each of those.
  std::vector<LoopRole> roles;  // By name.
  std::vector<OpId> ops;        // By name: the first that has it.
  bool hasOperators = false;
  bool trains = false;
};

// Of the main and autograd threads of the busiest process, and of each other that does half as much. Names that differ
// only in their numbers are one.
std::vector<Tokens> hostTokensOf(const Profile& profile);

// The busiest device's work, in the order of its launches and with those as the slices; if too few were recorded, that
// of the busiest stream.
Tokens deviceTokensOf(const Profile& profile);

}  // namespace opscope
