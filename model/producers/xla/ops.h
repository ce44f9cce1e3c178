#pragma once

#include "model/producers/xla/names.h"

// The ops of XLA's programs, and of the frameworks above them.
namespace opscope::xla {

// What a program says about one of its instructions.
struct InstructionFacts {
  std::string opcode;
  std::string category;
  std::string customCallTarget;
  std::string frameworkOp;  // "name:type"
  std::string source;
  std::string sourceStack;
  std::string shape;
  std::optional<OpClass> bodyClass;  // For a fusion: that of the weightiest op in it.
};

// `kernel` is the name of what ran for it, if that is known.
Op describeInstruction(std::string name, const InstructionFacts& facts, const FrameworkOp& framework,
                       std::string_view kernel);
Op fromFrameworkOp(FrameworkOp framework);

// The class of a fusion that holds ops of these.
OpClass weightiestOf(EnumSet<OpClass> classes);

// Makes it work of a TPU.
void putOnDevice(Op& op);
// Makes it work of a GPU's stream. `compiled` says that an instruction launched it.
void describeOnStream(Op& op, bool compiled);

}  // namespace opscope::xla
