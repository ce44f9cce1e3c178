#pragma once

#include <span>

#include "model/profile/program.h"
#include "proto/hlo.pb.h"

namespace opscope::xspace {

// One for each memory, as XProf's memory viewer has them. `sources` are the program's instructions as the file has
// them.
std::vector<MemoryPlan> plansOf(const hlo::BufferAssignment& assignment, const Program& program,
                                std::span<const hlo::Instruction* const> sources, Stacks& stacks);

}  // namespace opscope::xspace
