#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/base/enum_names.h"
#include "model/profile/ids.h"
#include "model/profile/series.h"
#include "model/profile/time.h"

namespace opscope {

enum class StepSource : uint8_t {
  None,
  Markers,      // The producer's own.
  Annotations,  // A serving engine's.
  Repetition,
  Op,  // The calls of an op that the user chose.
};
EnumNames<StepSource> namesOf(StepSource any);

// What a language model does in a step: read prompts, add a token to each answer, or both.
enum class StepPhase : uint8_t { None, Prefill, Decode, Mixed };
EnumNames<StepPhase> namesOf(StepPhase any);

// What a serving engine says of a step's work. A count is 0 where it is not told.
struct Batch {
  StepPhase phase = StepPhase::None;
  int64_t requests = 0;
  int64_t tokens = 0;
};

struct Step {
  // The same step as another process has it.
  struct Peer {
    GroupId process = 0;
    TimeRange range;
  };

  std::string name;
  TimeRange
      range;  // Of its marker, which may run far ahead of the device. Without one, from its first op to the next's.
  SliceId slice = kNoSlice;  // Its marker, or without one its first op. A digest has neither.
  TimeRange elapsed;         // From the completion of the step before to its own, device work included.
  Batch batch;
  bool irregular = false;  // It was inferred, and is unlike the others.
  std::vector<Peer> peers;

  TimeRange rangeIn(GroupId process) const;
};

}  // namespace opscope
