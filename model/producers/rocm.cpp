#include "model/producers/rocm.h"

#include "model/producers/gpu.h"
#include "model/text/strings.h"

namespace opscope::rocm {

bool isRuntimeCall(std::string_view name) {
  return (name.size() > 3 && name.starts_with("hip") && isUpper(name[3])) || name.starts_with("hsa_");
}

std::string_view categoryOfDispatch(std::string_view name) {
  if (name.starts_with("__amd_rocclr_copy")) return "gpu_memcpy";
  return name.starts_with("__amd_rocclr_fill") ? "gpu_memset" : "kernel";
}

void describeQueued(Op& op, std::string_view type) {
  // rpd draws the host's markers, and each launch of a graph, over their kernels.
  if (type.starts_with("UserMarker")) return gpu::describeSpan(op, OpKind::Annotation);
  if (op.name.starts_with("Graph ")) return gpu::describeSpan(op, OpKind::Span);
  if (type.empty()) type = op.name;
  if (type == "Barrier" || type == "Marker" || type == "StreamWait") return gpu::describeSpan(op, OpKind::Wait);
  if (gpu::isCopyCommand(type)) return gpu::describeCopy(op);
  gpu::describeKernel(op);
}

}  // namespace opscope::rocm
