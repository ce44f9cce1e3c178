#include "model/producers/loop_roles.h"

#include <algorithm>
#include <array>

#include "model/text/strings.h"

namespace opscope {

LoopRole loopRoleOf(const Op& op) {
  if (op.side == Side::Device) {
    if (op.activity == Activity::None || op.activity == Activity::Control) return LoopRole::None;
    return isCopyToHost(op) ? LoopRole::Sign : LoopRole::Work;
  }
  if (op.kind == OpKind::Runtime) {
    if (contains(op.name, "GraphLaunch")) return LoopRole::GraphLaunch;
    return contains(op.name, "Synchronize") ? LoopRole::Sign : LoopRole::None;
  }
  if ((op.kind != OpKind::Operator && op.kind != OpKind::Annotation) || op.section == Section::Unlisted)
    return LoopRole::None;
  // A compiled program's ops run on whichever thread of a pool is free.
  if (!op.origin().program.empty()) return LoopRole::None;
  if (op.name.starts_with("Optimizer.step")) return LoopRole::OptimizerStep;
  return op.traits.contains(Trait::InputWait) || op.name == "aten::item" ? LoopRole::Sign : LoopRole::Work;
}

bool namesLayer(const Op& op) {
  if (op.kind != OpKind::Annotation) return false;
  return std::ranges::any_of(std::array<std::string_view, 5>{"layers.", "layer.", "blocks.", "block.", ".h."},
                             [&](std::string_view list) {
                               const size_t at = op.name.find(list);
                               return at != std::string::npos && isDigit(op.name[at + list.size()]);
                             });
}

bool isCopyToHost(const Op& op) {
  return op.activity == Activity::Copy &&
         (contains(op.name, "DtoH") || contains(op.name, "D2H") || contains(op.name, "DeviceToHost"));
}

}  // namespace opscope
