#include "model/import/chrome/conventions.h"

#include <fmt/format.h>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/producers/classes.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

void makeDeviceWork(Op& op, OpClass opClass, Activity activity) {
  op.opClass = opClass;
  op.activity = activity;
  if (activity == Activity::Comm) markCollective(op, op.name + op.type);
  op.side = Side::Device;
  op.section = Section::DeviceOps;
  op.kind = OpKind::Kernel;
  op.leaf = true;
}

void makeDeviceSpan(Op& op, OpKind kind) {
  op.opClass = OpClass::Other;
  op.side = Side::Device;
  op.section = Section::DeviceSpans;
  op.kind = kind;
}

void describeKernel(Op& op) {
  // Holistic Trace Analysis's split, so that the figures can be compared: a kernel that only copies is still compute.
  const bool communicates = containsIgnoringCase(op.name, "nccl");
  makeDeviceWork(op, communicates ? OpClass::Comm : classifyFirstKnown({op.name, op.type}),
                 communicates ? Activity::Comm : Activity::Compute);
}

void describeAnnotation(Op& op) {
  op.kind = OpKind::Annotation;
  // An annotation is named by the user, so its words say nothing; the exception is PyTorch's own for collectives.
  const bool collective = op.name.starts_with("nccl:") || op.name.starts_with("gloo:") || op.name.starts_with("mpi:");
  op.opClass = collective ? OpClass::Comm : OpClass::Other;
  if (collective) markCollective(op, op.name);
  op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = op.name});
}

// "file.py(18): forward", or "nn.Module: Linear_0".
void describeFrame(Op& op) {
  constexpr std::string_view kModule = "nn.Module: ";
  op.kind = OpKind::Frame;
  const std::string_view place = beforeLast(op.name, "): ");
  const std::string_view line = afterLast(place, "(");
  if (op.name.starts_with(kModule)) {
    op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = op.name.substr(kModule.size())});
  } else if (parseNumber<int>(line)) {
    op.sharedOrigin =
        std::make_shared<OpOrigin>(OpOrigin{.source = fmt::format("{}:{}", beforeLast(place, "("), line)});
  }
}

void describeOnnxNode(Op& op) {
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

void describeRoleInStep(Op& op) {
  const std::string& name = op.name;
  if (name.starts_with("aten::") || name.ends_with(".forward")) op.pass = Pass::Forward;
  if (name.starts_with("autograd::engine::") || name.ends_with("Backward0") || name.ends_with("Backward"))
    op.pass = Pass::Backward;
  if (name.starts_with("Optimizer.")) op.pass = Pass::Optimizer;
  const bool loaderFrame = contains(name, "dataloader.py(") && name.ends_with("__next__");
  const bool loader = op.kind != OpKind::Frame && op.kind != OpKind::Step &&
                      (contains(lowered(name), "dataloader") || name.starts_with("enumerate(DataPipe)"));
  if (loader || loaderFrame || name.starts_with("IteratorGetNext")) {
    op.pass = Pass::Input;
    op.traits.merge({Trait::Input, Trait::InputWait});
  }
  op.traits.insertIf(op.kind == OpKind::Runtime && isSynchronisation(name), Trait::Sync);
}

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
    describeKernel(op);
  } else if (cat == "gpu_memcpy" || cat == "gpu_memset" || cat == "memcpy" || cat == "memset") {
    makeDeviceWork(op, OpClass::Copy, Activity::Copy);
  } else if (cat == "gpu_user_annotation" || cat == "cuda_sync") {
    makeDeviceSpan(op, cat == "cuda_sync" ? OpKind::Wait : OpKind::Annotation);
  } else if (op.name.starts_with("ProfilerStep#")) {
    op.kind = OpKind::Step;
    op.section = Section::Unlisted;
  } else if ((hasStepNumber && (cat.empty() || cat == "user_annotation")) ||
             (op.category == "Session" && op.name == "model_run")) {
    op.kind = OpKind::Step;
  } else if (op.category == "Trace" && op.name.starts_with("PyTorch Profiler")) {
    op.kind = OpKind::Span;
    op.section = Section::Unlisted;
  } else if (cat.ends_with("runtime") || cat.ends_with("_driver") || cat == "overhead" || op.category == "Session") {
    op.kind = OpKind::Runtime;
  } else if (cat == "user_annotation") {
    describeAnnotation(op);
  } else if (cat == "python_function" || op.name.starts_with('$')) {
    describeFrame(op);
  } else if (op.category == "Node") {
    describeOnnxNode(op);
  } else {
    op.opClass = classifyFirstKnown({op.type, op.name});
  }
  if (op.side == Side::Host) describeRoleInStep(op);
  return op;
}

bool isXlaDeviceProcess(std::string_view processName) {
  return contains(processName, "/device:GPU:") || contains(processName, "/device:TPU:");
}

Op movedToXlaDevice(Op op, std::string_view threadName) {
  const bool onTpu = threadName == "XLA Ops";
  if (op.kind == OpKind::Instant || op.side == Side::Device) return op;
  if (!onTpu && !threadName.starts_with("Stream #")) {
    makeDeviceSpan(op, OpKind::Span);
    return op;
  }
  makeDeviceWork(op, op.opClass, activityOf(op.opClass));
  op.leaf = !onTpu;  // A TPU's loops hold their body's ops.
  return op;
}

bool isProfilerProcess(std::string_view pid) { return pid == "Spans" || pid == "Traces"; }

std::string describeShapes(std::string_view dimensions, std::string_view elementTypes) {
  const std::string compactDimensions = compact(dimensions);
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
