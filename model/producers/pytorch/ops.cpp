#include "model/producers/pytorch/ops.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/producers/collectives.h"
#include "model/producers/pytorch/frames.h"
#include "model/text/strings.h"

namespace opscope::pytorch {
namespace {

// A backend and an operation: "nccl:all_reduce", "xccl:send 0->1".
bool isCollectiveAnnotation(std::string_view name) {
  const std::string_view backend = name.substr(0, name.find(':'));
  if (backend == name || !std::ranges::all_of(backend, isLower)) return false;
  return backend.ends_with("ccl") || backend == "ncclx" || backend == "cncl" || backend == "gloo" || backend == "mpi" ||
         backend == "ucc";
}

}  // namespace

bool isStepMarker(std::string_view name) { return name.starts_with("ProfilerStep#"); }

bool recorded(const Op& op) {
  return op.name.starts_with("aten::") || op.category == "cpu_op" || op.category == "user_annotation" ||
         op.category == "cuda_runtime" || op.category == "kernel" || op.category == "Kernel";
}

void describeAnnotation(Op& op) {
  op.kind = OpKind::Annotation;
  // An annotation is named by the user, so its words say nothing; the exception is PyTorch's own for collectives.
  const bool collective = isCollectiveAnnotation(op.name);
  op.opClass = collective ? OpClass::Comm : OpClass::Other;
  if (collective) markCollective(op, op.name);
  op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = op.name});
}

void describeFrame(Op& op) {
  constexpr std::string_view kModule = "nn.Module: ";
  op.kind = OpKind::Frame;
  op.sharedOrigin = std::make_shared<OpOrigin>(
      op.name.starts_with(kModule) ? OpOrigin{.scope = op.name.substr(kModule.size())} : originOfFrame(op.name));
}

std::string_view classOfModule(std::string_view instance) {
  return parseNumber<uint64_t>(afterLast(instance, "_")) && contains(instance, "_") ? beforeLast(instance, "_")
                                                                                    : instance;
}

bool isNamedAsItsKernel(const Op& op) { return op.kind == OpKind::Operator && op.name.starts_with("triton_"); }

void describeRoleInStep(Op& op) {
  const std::string& name = op.name;
  if (name.starts_with("aten::") || name.ends_with(".forward")) op.pass = Pass::Forward;
  if (name.starts_with("autograd::engine::") || name.ends_with("Backward0") || name.ends_with("Backward"))
    op.pass = Pass::Backward;
  op.traits.insertIf(
      name.starts_with("autograd::engine::evaluate_function: ") || name == "torch::autograd::AccumulateGrad",
      Trait::BackwardNode);
  op.traits.insertIf(contains(name, "AccumulateGrad") || contains(name, "reducer::"), Trait::GradientSync);
  if (name.starts_with("Optimizer.")) op.pass = Pass::Optimizer;
  const bool loaderFrame = contains(name, "dataloader.py(") && name.ends_with("__next__");
  const bool loader = op.kind != OpKind::Frame && op.kind != OpKind::Step &&
                      (contains(lowered(name), "dataloader") || name.starts_with("enumerate(DataPipe)"));
  if (loader || loaderFrame || name.starts_with("IteratorGetNext")) {
    op.pass = Pass::Input;
    op.traits.merge({Trait::Input, Trait::InputWait});
  }
}

}  // namespace opscope::pytorch
