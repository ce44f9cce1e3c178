#include "model/import/chrome/conventions.h"

#include <fmt/format.h>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/import/chrome/json_tokens.h"
#include "model/producers/classes.h"
#include "model/producers/collectives.h"
#include "model/producers/gpu.h"
#include "model/producers/onnx.h"
#include "model/producers/pytorch/ops.h"
#include "model/producers/xla/ops.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

std::string compact(std::string_view json) {
  std::string out;
  repairValue(json, 0, out);
  return out;
}

}  // namespace

Op describeOp(std::string name, std::string category, std::string type, bool hasStepNumber) {
  Op op{.name = std::move(name), .category = std::move(category), .type = std::move(type)};
  const std::string cat = lowered(op.category);
  if (cat == "kernel") {
    gpu::describeKernel(op);
  } else if (cat == "gpu_memcpy" || cat == "gpu_memset" || cat == "memcpy" || cat == "memset") {
    gpu::describeCopy(op);
  } else if (cat == "gpu_user_annotation" || cat == "cuda_sync") {
    gpu::describeSpan(op, cat == "cuda_sync" ? OpKind::Wait : OpKind::Annotation);
  } else if (pytorch::isStepMarker(op.name)) {
    op.kind = OpKind::Step;
    op.section = Section::Unlisted;
  } else if ((hasStepNumber && (cat.empty() || cat == "user_annotation")) ||
             (op.category == "Session" && op.name == "model_run")) {
    op.kind = OpKind::Step;
  } else if (op.category == "Trace" && op.name.starts_with("PyTorch Profiler")) {
    op.kind = OpKind::Span;
    op.section = Section::Unlisted;
  } else if (cat.ends_with("runtime") || cat.ends_with("_driver") || cat == "overhead" || op.category == "Session") {
    gpu::describeRuntimeCall(op);
  } else if (cat == "user_annotation") {
    pytorch::describeAnnotation(op);
  } else if (cat == "python_function" || op.name.starts_with('$')) {
    pytorch::describeFrame(op);
  } else if (op.category == "Node") {
    onnx::describeNode(op);
  } else {
    op.opClass = classifyFirstKnown({op.type, op.name});
  }
  if (op.side == Side::Host) pytorch::describeRoleInStep(op);
  return op;
}

bool isXlaDeviceProcess(std::string_view processName) {
  return contains(processName, "/device:GPU:") || contains(processName, "/device:TPU:");
}

Op movedToXlaDevice(Op op, std::string_view threadName) {
  const bool onTpu = threadName == "XLA Ops";
  if (op.kind == OpKind::Instant || op.side == Side::Device) return op;
  if (!onTpu && !threadName.starts_with("Stream #")) {
    gpu::describeSpan(op, OpKind::Span);
    return op;
  }
  xla::putOnDevice(op);
  if (op.activity == Activity::Comm) markCollective(op, op.name + op.type);
  op.leaf = !onTpu;  // A TPU's loops hold their body's ops.
  return op;
}

bool isProfilerProcess(std::string_view pid) { return pid == "Spans" || pid == "Traces"; }

std::string describeShapes(std::string_view dimensions, std::string_view elementTypes) {
  const std::string compactDimensions = withPlainNumbers(compact(dimensions));
  const std::string compactTypes = compact(elementTypes);
  const std::vector<JsonMember> types = membersOf(compactTypes);
  std::string shapes;
  size_t index = 0;
  for (JsonMember input : membersOf(compactDimensions)) {
    if (const auto typed = membersOf(input.value); input.value.starts_with('{') && !typed.empty()) input = typed[0];
    if (index < types.size()) input.key = textOf(types[index++].value);
    // What is no tensor has no dimensions, and would only be noise.
    const bool noTensor = input.value == "[]" && (input.key.empty() || input.key.starts_with("Scalar"));
    if (!noTensor) shapes += fmt::format("{}{}{}", shapes.empty() ? "" : ", ", input.key, input.value);
  }
  return shapes;
}

}  // namespace opscope::chrome
