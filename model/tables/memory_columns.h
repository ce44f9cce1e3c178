#pragma once

#include "model/analysis/memory/heap_state.h"
#include "model/analysis/programs/program_study.h"
#include "model/tables/columns.h"

namespace opscope {

Columns<MemoryOwner> memoryOwnerColumns(Output output, Heap::Owners owners, OwnerBy by);
Columns<AllocationId> allocationColumns(Output output, const Heap& heap);
Columns<InstructionId> instructionColumns(Output output, const ProgramStudy& study);

}  // namespace opscope
