#include "model/producers/xla/ops.h"

#include "model/producers/classes.h"
#include "model/producers/collectives.h"
#include "model/producers/gpu.h"
#include "model/text/strings.h"

namespace opscope::xla {
namespace {

OpClass classOfFusion(const Op& op, const InstructionFacts& facts, const FrameworkOp& framework) {
  if (facts.bodyClass) return *facts.bodyClass;
  // These two are built around one weighty op, whose framework op they bear.
  const bool hasHero = op.category == "output fusion" || op.category == "custom fusion";
  for (const OpClass guess : {hasHero ? classifyName(framework.type) : OpClass::Other, classifyFusionName(op.name)}) {
    if (guess != OpClass::Other && guess != OpClass::Elementwise) return guess;
  }
  return OpClass::Elementwise;
}

OpClass classOf(const Op& op, const InstructionFacts& facts, const FrameworkOp& framework, std::string_view kernel) {
  if (op.traits.contains(Trait::HasInnerOps)) return OpClass::Other;
  OpClass opClass = classifyName(op.category);
  if (isFusion(op.category) && opClass == OpClass::Elementwise) opClass = classOfFusion(op, facts, framework);
  // A Pallas kernel is named by the scope around it.
  const std::string_view type =
      framework.type == "pallas_call" ? afterLast(beforeLast(framework.name, "/pallas_call"), "/") : framework.type;
  if (opClass == OpClass::Other) opClass = classifyFirstKnown({facts.customCallTarget, op.name, kernel, type});
  // A TPU does matrix products as convolutions.
  return opClass == OpClass::Conv && classifyName(type) == OpClass::Matmul ? OpClass::Matmul : opClass;
}

}  // namespace

Op describeInstruction(std::string name, const InstructionFacts& facts, const FrameworkOp& framework,
                       std::string_view kernel) {
  Op op{.name = std::move(name), .category = facts.category.empty() ? "unknown" : facts.category, .type = facts.opcode};
  op.traits = traitsOf(op.category, op.name, framework.name);
  op.pass = passOf(framework.name, framework.type);
  if (op.traits.contains(Trait::Collective)) markCollective(op, op.category);
  op.opClass = classOf(op, facts, framework, kernel);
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

OpClass weightiestOf(EnumSet<OpClass> classes) {
  for (const OpClass weightiest :
       {OpClass::Comm, OpClass::Conv, OpClass::Matmul, OpClass::Reduction, OpClass::Elementwise, OpClass::Copy}) {
    if (classes.contains(weightiest)) return weightiest;
  }
  return OpClass::Elementwise;
}

void putOnDevice(Op& op) {
  op.side = Side::Device;
  op.section = Section::DeviceOps;
  op.kind = OpKind::Kernel;
  op.activity = op.traits.contains(Trait::HasInnerOps) ? Activity::Control : activityOf(op.opClass);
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
