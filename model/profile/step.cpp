#include "model/profile/step.h"

#include <algorithm>
#include <array>

namespace opscope {

EnumNames<StepSource> namesOf(StepSource /*any*/) {
  using enum StepSource;
  static constexpr auto kNames = std::to_array<EnumName<StepSource>>(
      {{None, "none"}, {Markers, "markers"}, {Annotations, "annotations"}, {Repetition, "repetition"}, {Op, "op"}});
  return kNames;
}

EnumNames<StepPhase> namesOf(StepPhase /*any*/) {
  using enum StepPhase;
  static constexpr auto kNames = std::to_array<EnumName<StepPhase>>({{None, "none", "Other"},
                                                                     {Prefill, "prefill", "Prefill"},
                                                                     {Decode, "decode", "Decode"},
                                                                     {Mixed, "mixed", "Mixed"}});
  return kNames;
}

TimeRange Step::rangeIn(GroupId process) const {
  const auto peer = std::ranges::find(peers, process, &Peer::process);
  return peer == peers.end() ? range : peer->range;
}

}  // namespace opscope
