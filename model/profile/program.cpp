#include "model/profile/program.h"

#include <algorithm>

namespace opscope {

EnumNames<MemoryPlan::Kind> namesOf(MemoryPlan::Kind /*any*/) {
  using enum MemoryPlan::Kind;
  static constexpr auto kNames = std::to_array<EnumName<MemoryPlan::Kind>>({{Parameter, "parameter", "Parameters"},
                                                                            {Output, "output", "Outputs"},
                                                                            {Constant, "constant", "Constants"},
                                                                            {Temporary, "temporary", "Temporaries"}});
  return kNames;
}

std::optional<InstructionId> Program::find(std::string_view name) const {
  const auto found = std::ranges::find(instructions, name, &Instruction::name);
  return found == instructions.end() ? std::nullopt
                                     : std::optional(static_cast<InstructionId>(found - instructions.begin()));
}

}  // namespace opscope
