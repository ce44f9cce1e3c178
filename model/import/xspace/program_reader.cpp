#include "model/import/xspace/program_reader.h"

#include <fmt/format.h>

#include "model/base/cancellation.h"
#include "model/base/errors.h"
#include "model/import/xspace/buffer_plans.h"
#include "model/import/xspace/hlo_text.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

// Every id is checked, since a damaged file may name anything. Computations and instructions may use the same numbers.
class ProgramReader {
 public:
  explicit ProgramReader(const hlo::PlannedProto& proto) : proto_(proto), module_(proto.hlo_module()) {}

  Program read() && {
    for (const hlo::Computation& computation : module_.computations()) addComputation(computation);
    for (InstructionId id = 0; id < sources_.size(); ++id) addCalls(id);
    if (const auto entry = computations_.find(module_.entry_computation_id()); entry != computations_.end())
      program_.entry = entry->second;
    program_.stacks = stacks_;
    program_.plans = plansOf(proto_.buffer_assignment(), program_, sources_, *stacks_);
    return std::move(program_);
  }

 private:
  void addComputation(const hlo::Computation& from) {
    const auto id = static_cast<ComputationId>(program_.computations.size());
    computations_[from.id()] = id;
    Computation computation{validUtf8(from.name()), static_cast<InstructionId>(sources_.size())};
    // The upper half of an id may be the computation's, and an operand may be named without it.
    absl::flat_hash_map<uint32_t, InstructionId> earlier;
    for (const hlo::Instruction& one : from.instructions()) {
      const auto own = static_cast<InstructionId>(sources_.size());
      stopIfCancelled(own);
      Instruction instruction = describe(one);
      instruction.computation = id;
      for (const int64_t operand : one.operand_ids()) {
        const auto found = earlier.find(static_cast<uint32_t>(operand));
        if (found == earlier.end()) continue;
        instruction.operands.push_back(found->second);
        std::vector<InstructionId>& users = program_.instructions[found->second].users;
        if (users.empty() || users.back() != own) users.push_back(own);
      }
      earlier[static_cast<uint32_t>(one.id())] = own;
      program_.instructions.push_back(std::move(instruction));
      sources_.push_back(&one);
    }
    if (const auto root = earlier.find(static_cast<uint32_t>(from.root_id())); root != earlier.end())
      computation.root = root->second;
    computation.end = static_cast<InstructionId>(sources_.size());
    program_.computations.push_back(std::move(computation));
  }

  Instruction describe(const hlo::Instruction& from) {
    const StackId stack = stackOf(from.metadata().stack_frame_id());
    return {.name = validUtf8(from.name()),
            .opcode = validUtf8(from.opcode()),
            .shape = describeShape(from.shape()),
            .fusionKind = validUtf8(from.fusion_kind()),
            .target = validUtf8(from.custom_call_target()),
            .scope = validUtf8(from.metadata().op_name()),
            .source = validUtf8(
                sourceOf(from.metadata(), stack == 0 ? "" : stacks_->frames[stacks_->nodes[stack].frame].source)),
            .stack = stack};
  }

  StackId stackOf(int frameId) {
    const auto [entry, isNew] = stacksById_.try_emplace(frameId);
    if (!isNew) return entry->second;
    const std::vector<SourceFrame> frames = framesOf(frameId, module_.stack_frame_index());
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
      const auto [known, isFirst] = frames_.try_emplace(frame->place + ' ' + frame->function);
      if (isFirst)
        known->second =
            stacks_->addFrame({validUtf8(fmt::format("{} {}", afterLast(frame->place, "/"), frame->function)),
                               validUtf8(frame->place), contains(frame->place, "site-packages/")});
      entry->second = stacks_->under(entry->second, known->second);
    }
    return entry->second;
  }

  void addCalls(InstructionId id) {
    for (const int64_t called : sources_[id]->called_computation_ids()) {
      const auto found = computations_.find(called);
      if (found == computations_.end()) continue;
      program_.instructions[id].calls.push_back(found->second);
      std::optional<InstructionId>& caller = program_.computations[found->second].caller;
      caller = caller.value_or(id);
    }
  }

  const hlo::PlannedProto& proto_;
  const hlo::Module& module_;
  Program program_;
  std::vector<const hlo::Instruction*> sources_;  // By InstructionId.
  std::shared_ptr<Stacks> stacks_ = std::make_shared<Stacks>();
  absl::flat_hash_map<int64_t, ComputationId> computations_;
  absl::flat_hash_map<int, StackId> stacksById_;
  absl::flat_hash_map<std::string, uint32_t> frames_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const Program>> readProgram(const std::string& bytes) {
  const auto proto = std::make_unique<hlo::PlannedProto>();
  if (!proto->ParseFromString(bytes))
    return errorWithAdvice("has a program whose HLO is damaged", "Copy the file again.");
  return std::make_shared<const Program>(ProgramReader(*proto).read());
}

}  // namespace opscope::xspace
