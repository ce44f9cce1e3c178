#include "model/analysis/findings/finding.h"

#include <array>

namespace opscope {

EnumNames<Evidence::Place> namesOf(Evidence::Place /*any*/) {
  using enum Evidence::Place;
  static constexpr auto kNames = std::to_array<EnumName<Evidence::Place>>(
      {{Timeline, "timeline"}, {Ops, "ops"}, {Blocks, "blocks"}, {Metrics, "metrics"}, {Ranks, "ranks"}});
  return kNames;
}

}  // namespace opscope
