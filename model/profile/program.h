#pragma once

#include <absl/status/statusor.h>

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/base/enum_names.h"
#include "model/profile/heap.h"

namespace opscope {

// Into a program's instructions, and its computations.
using InstructionId = uint32_t;
using ComputationId = uint32_t;

struct Instruction {
  std::string name;
  std::string opcode;
  std::string shape;
  std::string fusionKind;
  std::string target;  // Of a custom call.
  std::string scope;   // The framework's op.
  std::string source;  // "path:line"
  StackId stack = 0;
  ComputationId computation = 0;
  std::vector<InstructionId> operands;
  std::vector<InstructionId> users;
  std::vector<ComputationId> calls;

  bool isFusion() const { return opcode == "fusion" && !calls.empty(); }
};

struct Computation {
  std::string name;
  InstructionId begin = 0;
  InstructionId end = 0;
  std::optional<InstructionId> root;
  std::optional<InstructionId> caller;  // The first.
};

// Where a compiler put the values of one run of a program, in one of a device's memories.
struct MemoryPlan {
  enum class Kind : uint8_t { Parameter, Output, Constant, Temporary };

  struct Buffer {
    std::string name;  // Its instruction's, with its place in a tuple.
    std::string shape;
    std::optional<InstructionId> instruction;
    Kind kind = Kind::Temporary;
  };

  int64_t space = 0;
  std::array<int64_t, 4> bytesByKind{};
  int64_t untracedBytes = 0;  // Temporaries of which the file gives only the sum.
  std::optional<std::string> peakInstruction;
  Heap heap;
  std::vector<Buffer> buffers;  // One for each of the heap's allocations.
};

EnumNames<MemoryPlan::Kind> namesOf(MemoryPlan::Kind any);

struct Program {
  std::vector<Instruction> instructions;
  std::vector<Computation> computations;
  std::optional<ComputationId> entry;
  std::shared_ptr<const Stacks> stacks;
  std::vector<MemoryPlan> plans;

  std::optional<InstructionId> find(std::string_view name) const;
};

// A compiled program in a capture. Most are never looked at, so they stay as the file has them.
struct StoredProgram {
  uint64_t id = 0;
  std::string name;
  std::string label;  // As OpOrigin::program has it.
  bool ran = false;
  std::function<absl::StatusOr<std::shared_ptr<const Program>>()> parse;  // For any thread.
};

}  // namespace opscope
