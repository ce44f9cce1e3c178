#include "model/tables/memory_columns.h"

#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {

using enum Output;

Columns<MemoryOwner> memoryOwnerColumns(Output output, Heap::Owners owners, OwnerBy by) {
  using C = TableColumn<MemoryOwner>;
  return columnsIn<MemoryOwner>(
      output,
      {
          C(std::string(idOf(by)), std::string(titleOf(by)), Unit::None, "Who asked for it", &MemoryOwner::name)
              .shownAs([=](const MemoryOwner& row) { return ownerTitleOf(owners, row.name, by); }),
          C("bytes", "Bytes", Unit::Bytes, "That it holds", &MemoryOwner::bytes),
          C("count", "Count", Unit::Count, "Its allocations that are alive",
            [](const MemoryOwner& row) { return when(row.count > 0, row.count); }),
      },
      output == Text ? std::vector<std::string_view>{kOtherColumns, idOf(by)} : std::vector<std::string_view>());
}

Columns<AllocationId> allocationColumns(Output output, const Heap& heap) {
  using C = TableColumn<AllocationId>;
  const auto siteOf = [&heap](AllocationId id) {
    return ownerNameOf(heap, ownerKeyOf(heap, heap.allocations[id], OwnerBy::Site), OwnerBy::Site);
  };
  return columnsIn<AllocationId>(
      output,
      {
          C("site", "Allocation", Unit::None, "Who asked for it", siteOf).shownAs([&heap, siteOf](AllocationId id) {
            return heap.owners == Heap::Owners::ByPlan ? heap.stacks->framesOf(heap.allocations[id].stack)[0]->name
                                                       : ownerTitleOf(heap.owners, siteOf(id));
          }),
          C("bytes", "Bytes", Unit::Bytes, "That were asked for",
            [&heap](AllocationId id) { return heap.allocations[id].bytes; }),
          C("address", "Address", Unit::None, "Where it lies",
            [&heap](AllocationId id) {
              return heap.allocations[id].address == 0 ? Cell(Unknown()) : Cell(heap.allocations[id].address);
            }).only({Json, Data}),
      });
}

Columns<InstructionId> instructionColumns(Output output, const ProgramStudy& study) {
  using C = TableColumn<InstructionId>;
  const Program& program = *study.program;
  const auto text = [&program](const char* id, const char* title, const char* meaning,
                               std::string Instruction::* field) {
    return C(id, title, Unit::None, meaning,
             [&program, field](InstructionId row) { return unlessEmpty(program.instructions[row].*field); });
  };
  const auto measured = [&study](auto field) {
    return [&study, field](InstructionId row) { return when(study.times[row].count > 0, study.times[row].*field); };
  };
  return columnsIn<InstructionId>(
      output,
      {
          text("name", "Instruction", "Its name", &Instruction::name),
          text("opcode", "Opcode", "What it does", &Instruction::opcode).only({Json, Data, Text}),
          C("computation", "Computation", Unit::None, "That it lies in",
            [&program](InstructionId row) {
              return program.computations[program.instructions[row].computation].name;
            }).only({Json, Data}),
          text("shape", "Shape", "Of its result", &Instruction::shape)
              .shownAs([&program](InstructionId row) { return truncated(program.instructions[row].shape, 40); })
              .only({Json, Data, Text}),
          C("users", "Users", Unit::Count, "The instructions that take its result",
            [&program](InstructionId row) {
              return program.instructions[row].users.size();
            }).only({Json, Data}),
          text("fusion_kind", "Kind", "Of a fusion", &Instruction::fusionKind).only({Json, Data}),
          text("target", "Target", "Of a custom call", &Instruction::target).only({Json, Data}),
          text("scope", "Scope", "The framework's op", &Instruction::scope).only({Json, Data}),
          C("source", "Source", Unit::None, "The line that made it",
            [&program](InstructionId row) {
              return unlessEmpty(afterLast(program.instructions[row].source, "/"));
            }).only({Json, Data, Text}),
          C("self_ns", "Self", Unit::Nanoseconds, "As measured", measured(&ProgramStudy::Measured::selfNs)),
          C("count", "Calls", Unit::Count, "As measured", measured(&ProgramStudy::Measured::count)),
      },
      output == Text ? std::vector<std::string_view>{"self_ns", "count", "name"} : std::vector<std::string_view>());
}

}  // namespace opscope
