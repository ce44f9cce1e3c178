#pragma once

#include <functional>

#include "model/session/hlo_study.h"
#include "views/cards/card.h"

namespace opscope {

struct HloLook {
  static constexpr size_t kMostNodes = 8;  // On each side of the graph.

  const Profile* profile = nullptr;
  std::shared_ptr<const HloStudy> study;
  HloOptions options;
  std::function<void(InstructionId)> walkTo;  // Empty in a figure.

  const Program& program() const { return *study->program->program; }
  const Instruction& own() const { return program().instructions[study->instruction]; }
  Action walking(InstructionId id) const {
    return walkTo ? Action([walkTo = walkTo, id](ViewState& /*state*/) { walkTo(id); }) : Action();
  }
};

// The instruction between its operands and its users. It is in graph_card.cpp.
Card graphCard(const HloLook& look);
Cards hloCards(const HloLook& look);

}  // namespace opscope
