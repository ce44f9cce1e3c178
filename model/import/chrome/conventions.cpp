#include "model/import/chrome/conventions.h"

#include <fmt/format.h>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/import/chrome/json_tokens.h"
#include "model/producers/ascend.h"
#include "model/producers/classes.h"
#include "model/producers/gpu.h"
#include "model/producers/mtia.h"
#include "model/producers/onnx.h"
#include "model/producers/pytorch/ops.h"
#include "model/producers/rocm.h"
#include "model/producers/viztracer.h"
#include "model/producers/xla/ops.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

std::string compact(std::string_view json) {
  std::string out;
  repairValue(json, 0, out);
  return out;
}

// False if its category is none of a device's.
bool describeOnDevice(Op& op, std::string_view cat) {
  // ONNX Runtime files its copies with its kernels.
  const bool copy = op.category == "Kernel" && gpu::isCopyCommand(op.name);
  if (copy || cat == "gpu_memcpy" || cat == "gpu_memset" || cat == "memcpy" || cat == "memset") {
    gpu::describeCopy(op);
  } else if (cat == "kernel" || cat == "gpu_graph") {
    gpu::describeKernel(op);
  } else if (cat == "mtia_ccp_events") {
    mtia::describeCommand(op);
  } else if (cat == "gpu_user_annotation") {
    gpu::describeSpan(op, OpKind::Annotation);
  } else if (cat == "cuda_sync" || cat == "xpu_sync") {
    gpu::describeSpan(op, OpKind::Wait);
  } else if (cat == "cuda_event" || cat == "cuda_profiler_range" || cat == "xpu_scope_profiler" ||
             cat == "mtia_insight") {
    gpu::describeSpan(op, OpKind::Span);
  }
  return op.side == Side::Device;
}

// Each profiler under Kineto notes when it was recording, as "NAME (0)".
bool isProfilerWindow(std::string_view name) {
  return name.starts_with("PyTorch Profiler") ||
         (name.ends_with(')') && parseNumber<int>(beforeLast(afterLast(name, " ("), ")")));
}

bool isRuntimeCall(const Op& op, std::string_view cat) {
  return cat.ends_with("runtime") || cat.ends_with("_driver") || cat == "overhead" || op.category == "Session" ||
         (cat.empty() && rocm::isRuntimeCall(op.name)) || ascend::isRuntimeCall(op);
}

}  // namespace

Op describeOp(std::string name, std::string category, std::string type, bool hasStepNumber) {
  Op op{.name = std::move(name), .category = std::move(category), .type = std::move(type)};
  const std::string cat = lowered(op.category);
  if (describeOnDevice(op, cat)) return op;
  if (pytorch::isStepMarker(op.name)) {
    op.kind = OpKind::Step;
    op.section = Section::Unlisted;
  } else if ((hasStepNumber && (cat.empty() || cat == "user_annotation")) ||
             (op.category == "Session" && op.name == "model_run")) {
    op.kind = OpKind::Step;
  } else if (op.category == "Trace" && isProfilerWindow(op.name)) {
    op.kind = OpKind::Span;
    op.section = Section::Unlisted;
  } else if (isRuntimeCall(op, cat)) {
    gpu::describeRuntimeCall(op);
  } else if (cat == "user_annotation") {
    pytorch::describeAnnotation(op);
  } else if (cat == "python_function" || op.name.starts_with('$')) {
    pytorch::describeFrame(op);
  } else if (cat == "fee") {
    viztracer::describeFrame(op);
  } else if (op.category == "Node") {
    onnx::describeNode(op);
  } else {
    op.opClass = classifyFirstKnown({op.type, op.name});
  }
  pytorch::describeRoleInStep(op);
  return op;
}

Op inForm(const Op& plain, Form form) {
  // Spans that are not in the totals must not take self time from the slices that are.
  constexpr uint8_t kOutsideTotals = 1;
  Op other{.name = plain.name, .category = plain.category};
  other.section = form == Form::Async ? Section::HostSpans : Section::Unlisted;
  other.kind = form == Form::Instant ? OpKind::Instant : OpKind::Span;
  other.family = form == Form::Instant ? 0 : kOutsideTotals;
  other.leaf = form == Form::Async || (form == Form::Unfinished && plain.leaf);
  if (form == Form::Unfinished) other.name += " (unfinished)";
  return other;
}

std::string identityOf(const Op& op) {
  return fmt::format("{}:{}:{}:{}{}", idOf(op.section), op.name.size(), op.name, op.category, op.family);
}

std::string scopeOfCallStack(std::string_view list) {
  const std::string frames = compact(list);
  std::string scope;
  for (const JsonMember& frame : membersOf(frames)) {
    if (const std::string name = textOf(frame.value); name != "ROOT") scope += '/' + name;
  }
  // The last frame is the kernel itself.
  return std::string(beforeLast(scope.erase(0, 1), "/"));
}

LaunchFlow launchFlowOf(std::string_view category, std::string_view name) {
  if (category == "ac2g" || category == "async_gpu") return LaunchFlow::Kineto;
  if (category == "HostToDevice") return LaunchFlow::FromRuntime;
  const bool launches = category == "async_npu" || category == "api_op" || category == "DataFlow" ||
                        (category == "flow" && name == "launch->kernel");
  return launches ? LaunchFlow::Plain : LaunchFlow::None;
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
    const bool noTensor =
        input.value == "[]" && (input.key.empty() || input.key.starts_with("Scalar") || input.key == "None");
    if (!noTensor) shapes += fmt::format("{}{}{}", shapes.empty() ? "" : ", ", input.key, input.value);
  }
  return shapes;
}

}  // namespace opscope::chrome
