#include "model/producers/mtia.h"

#include "model/producers/gpu.h"

namespace opscope::mtia {

void describeCommand(Op& op) {
  if (op.name.starts_with("event_"))
    return gpu::describeSpan(op, op.name == "event_wait" ? OpKind::Wait : OpKind::Span);
  if (op.name.starts_with("dma")) return gpu::describeCopy(op);
  gpu::describeKernel(op);
}

}  // namespace opscope::mtia
