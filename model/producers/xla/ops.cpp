#include "model/producers/xla/ops.h"

#include "model/producers/classes.h"
#include "model/producers/collectives.h"
#include "model/producers/gpu.h"
#include "model/text/strings.h"

namespace opscope::xla {
namespace {

OpClass weightiestOf(const Body& body, OpClass otherwise) {
  using enum OpClass;
  for (const OpClass weightiest : {Comm, Attention, Conv, Matmul, Reduction, Elementwise, Copy}) {
    if (body.classes.contains(weightiest)) return weightiest;
  }
  return otherwise;
}

OpClass classOfFusion(const Op& op, const InstructionFacts& facts, const FrameworkOp& framework) {
  if (facts.body) return weightiestOf(*facts.body, OpClass::Elementwise);
  if (op.name.starts_with("async-collective-")) return OpClass::Comm;
  // These two are built around one weighty op, whose framework op they bear.
  const bool hasHero = op.category == "output fusion" || op.category == "custom fusion";
  for (const OpClass guess : {hasHero ? classifyName(framework.type) : OpClass::Other, classifyFusionName(op.name)}) {
    if (guess != OpClass::Other && guess != OpClass::Elementwise) return guess;
  }
  return OpClass::Elementwise;
}

OpClass classOf(const Op& op, const InstructionFacts& facts, const FrameworkOp& framework, std::string_view kernel) {
  if (op.traits.contains(Trait::HasInnerOps)) return OpClass::Other;
  if (op.traits.contains(Trait::Collective)) return OpClass::Comm;
  OpClass opClass = classifyName(op.category);
  if (isFusion(op.category) && opClass == OpClass::Elementwise) opClass = classOfFusion(op, facts, framework);
  if (isAsyncWrapper(facts.opcode) && facts.body) opClass = weightiestOf(*facts.body, opClass);
  // A Pallas kernel is named by the scope around it.
  const std::string_view type =
      framework.type == "pallas_call" ? afterLast(beforeLast(framework.name, "/pallas_call"), "/") : framework.type;
  if (opClass == OpClass::Other) opClass = classifyFirstKnown({facts.customCallTarget, op.name, kernel, type});
  // A TPU does matrix products as convolutions.
  return opClass == OpClass::Conv && classifyName(type) == OpClass::Matmul ? OpClass::Matmul : opClass;
}

// NCCL runs an all-to-all as a SendRecv kernel, so the program knows the kind better than the kernel's name does.
std::string_view collectiveNameOf(const Op& op, const InstructionFacts& facts, std::string_view kernel) {
  const std::string_view wrapped = facts.body ? std::string_view(facts.body->collective) : std::string_view();
  for (const std::string_view name :
       std::initializer_list<std::string_view>{wrapped, op.category, facts.customCallTarget, op.name}) {
    if (collectiveKindOf(name) != CollectiveKind::Other) return name;
  }
  return kernel;
}

}  // namespace

Op describeInstruction(std::string name, const InstructionFacts& facts, const FrameworkOp& framework,
                       std::string_view kernel) {
  Op op{.name = std::move(name), .category = facts.category.empty() ? "unknown" : facts.category, .type = facts.opcode};
  op.traits = traitsOf(op.category, op.name, framework.name);
  op.pass = passOf(framework.name, framework.type);
  op.opClass = classOf(op, facts, framework, kernel);
  if (op.opClass == OpClass::Comm) markCollective(op, collectiveNameOf(op, facts, kernel));
  return op;
}

Op fromFrameworkOp(FrameworkOp framework) {
  Op op{.name = std::move(framework.name), .category = framework.type, .type = framework.type};
  op.opClass = classifyName(op.type);
  op.pass = passOf(op.name, op.type);
  op.traits.insertIf(op.pass == Pass::Input, Trait::Input);
  op.traits.insertIf(isRematerialisation({}, op.name), Trait::Rematerialised);
  op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = std::string(beforeLast(op.name, "/"))});
  return op;
}

Op fromInputStage(const std::string& name, const std::string& category) {
  Op op{.name = name, .category = category, .type = category, .pass = Pass::Input};
  op.traits.insert(Trait::Input);
  return op;
}

void putOnDevice(Op& op) {
  op.side = Side::Device;
  op.section = Section::DeviceOps;
  op.kind = OpKind::Kernel;
  op.activity = op.traits.contains(Trait::HasInnerOps) ? Activity::Control : activityOf(op.opClass);
}

void putOnSparseCore(Op& op) {
  op.side = Side::Device;
  op.section = Section::DeviceSpans;
  op.kind = OpKind::Span;
  op.traits = {};  // Analyses that go by them have counted the TensorCore's op.
}

void describeOnStream(Op& op, bool compiled) {
  const OpClass byKernel = classifyName(op.label());
  // TensorFlow's Send and Recv are mostly copies between the host and one device.
  const bool plainCopy = !compiled && op.label().starts_with("Mem") && byKernel == OpClass::Copy;
  if (op.opClass == OpClass::Other || (plainCopy && op.opClass == OpClass::Comm)) op.opClass = byKernel;
  if (op.opClass != OpClass::Comm && gpu::isRuntimeCopy(op.label())) return gpu::describeCopy(op);
  gpu::describeKernel(op);
}

}  // namespace opscope::xla
