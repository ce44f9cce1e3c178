#include "model/producers/onnx.h"

#include "model/producers/classes.h"
#include "model/producers/gpu.h"
#include "model/text/strings.h"

namespace opscope::onnx {

void describeNode(Op& op) {
  if (op.name.ends_with("_fence_before") || op.name.ends_with("_fence_after")) {
    op.kind = OpKind::Runtime;
    op.type.clear();  // Or it would count as a call of the node's op type.
    return;
  }
  // Node names are those after fusion, and mislead.
  op.opClass = classifyName(op.type.empty() ? op.name : op.type);
  op.traits.insertIf(op.type == "If" || op.type == "Loop" || op.type == "Scan", Trait::HasInnerOps);
  if (op.traits.contains(Trait::HasInnerOps)) op.opClass = OpClass::Other;
  op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = std::string(beforeLast(op.name, "/"))});
}

void describeProgram(Op& op) {
  if (const std::string_view head = beforeLast(op.name, "&"); contains(head, "&")) op.type = afterLast(head, "&");
  op.opClass = classifyName(op.type);
  gpu::describeKernel(op);
}

std::string nodeOfProgram(std::string_view name) {
  return std::string(beforeLast(beforeLast(name, "&"), "&")) + "_kernel_time";
}

}  // namespace opscope::onnx
