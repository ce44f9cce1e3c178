#include "model/analysis/findings/finding.h"

#include <array>

#include "model/text/numbers.h"

namespace opscope {

EnumNames<Evidence::Place> namesOf(Evidence::Place /*any*/) {
  using enum Evidence::Place;
  static constexpr auto kNames = std::to_array<EnumName<Evidence::Place>>({{Timeline, "timeline"},
                                                                           {Ops, "ops"},
                                                                           {Blocks, "blocks"},
                                                                           {Metrics, "metrics"},
                                                                           {Ranks, "ranks"},
                                                                           {Path, "path"},
                                                                           {Memory, "memory"},
                                                                           {Hlo, "hlo"}});
  return kNames;
}

std::string costText(const Finding& finding) {
  if (finding.costPerStepNs > 0) return formatDuration(*finding.costPerStepNs) + " a step";
  return finding.costNs ? formatDuration(*finding.costNs) : "";
}

}  // namespace opscope
