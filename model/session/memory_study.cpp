#include "model/session/memory_study.h"

#include <algorithm>

#include "model/analysis/programs/program_study.h"
#include "model/base/errors.h"

namespace opscope {
namespace {

absl::Status noSuch(const std::string& what) {
  return errorWithAdvice("has no such " + what, "`opscope memory` and `opscope hlo` list them, and they count from 0.");
}

absl::Status chooseHeap(const Document& document, const MemoryOptions& options, MemoryStudy& study) {
  const Profile& profile = document.profile();
  std::shared_ptr<const void> owner = document.capture().profile();
  std::vector<const Heap*> heaps;
  study.program = options.program || !profile.heaps.empty() ? options.program : ProgramTimes(profile).order().at(0);
  if (study.program) {
    if (*study.program >= profile.programs.size()) return noSuch("program");
    const absl::StatusOr<std::shared_ptr<const Program>> program = profile.programs[*study.program].parse();
    if (!program.ok()) return program.status();
    for (const MemoryPlan& plan : (*program)->plans) heaps.push_back(&plan.heap);
    if (heaps.empty()) return errorWithAdvice("has no plan for the memory of that program", "Choose another.");
    owner = *program;
  } else {
    for (const Heap& heap : profile.heaps) heaps.push_back(&heap);
  }
  const auto claimOf = [](const Heap* heap) { return std::pair(!heap->failures.empty(), heap->live[heap->peak()]); };
  study.heap =
      options.heap
          ? *options.heap
          : (study.program ? 0 : static_cast<size_t>(std::ranges::max_element(heaps, {}, claimOf) - heaps.begin()));
  if (study.heap >= heaps.size()) return noSuch("memory");
  for (const Heap* heap : heaps) study.heapNames.push_back(heap->name);
  study.title =
      study.heapNames[study.heap] + (study.program ? ", as planned for " + profile.programs[*study.program].name : "");
  study.bands = std::make_shared<const HeapBands>(std::shared_ptr<const Heap>(owner, heaps[study.heap]), options.by,
                                                  profile.duration);
  study.peak = study.bands->heap().peak();
  return absl::OkStatus();
}

}  // namespace

bool hasMemory(const Document& document) {
  return !document.profile().heaps.empty() || !document.profile().programs.empty();
}

absl::StatusOr<MemoryStudy> studyMemory(const Document& document, const MemoryOptions& options,
                                        const MemoryStudy* before) {
  MemoryStudy study;
  if (before != nullptr && before->program == options.program && before->heap == options.heap &&
      before->bands->by() == options.by) {
    study = {before->title, before->program, before->heap, before->heapNames, before->bands, before->peak};
  } else if (absl::Status status = chooseHeap(document, options, study); !status.ok()) {
    return status;
  }
  const Heap& heap = study.bands->heap();
  if (options.moment > heap.last())
    return errorWithAdvice("has fewer entries than that", "Leave the moment out for the peak.");
  if (options.allocation >= heap.allocations.size())
    return errorWithAdvice("has fewer allocations than that", "Leave it out for the largest.");
  study.state = stateAt(heap, options.moment.value_or(study.peak));
  study.owners = ownersOf(heap, study.state, options.by);
  study.tree = byteTreeOf(heap, study.state);
  study.segments = segmentsOf(heap, study.state);
  return study;
}

}  // namespace opscope
