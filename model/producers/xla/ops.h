#pragma once

#include "model/producers/xla/names.h"

// The ops of XLA's programs, and of the frameworks above them.
namespace opscope::xla {

// What a fusion or an asynchronous wrapper holds.
struct Body {
  EnumSet<OpClass> classes;
  std::string collective;  // The opcode of the first, if there is one.
};

// What a program says about one of its instructions.
struct InstructionFacts {
  std::string opcode;
  std::string category;
  std::string customCallTarget;
  std::string frameworkOp;  // "name:type"
  std::string source;
  std::string sourceStack;
  std::string shape;
  std::optional<Body> body;
  std::optional<OpCost> estimate;  // Of one run.
};

// `kernel` is the name of what ran for it, if that is known.
Op describeInstruction(std::string name, const InstructionFacts& facts, const FrameworkOp& framework,
                       std::string_view kernel);
Op fromFrameworkOp(FrameworkOp framework);
// A stage of any input pipeline that announces itself to the profiler, as Grain's do.
Op fromInputStage(const std::string& name, const std::string& category);

// Makes it work of a TPU.
void putOnDevice(Op& op);
// Makes it a span of a SparseCore, which works for an op of its TensorCore.
void putOnSparseCore(Op& op);
// Makes it work of a GPU's stream. `compiled` says that an instruction launched it.
void describeOnStream(Op& op, bool compiled);

}  // namespace opscope::xla
