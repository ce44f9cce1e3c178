#include "model/analysis/findings/rules.h"

#include <algorithm>
#include <array>

#include "model/base/parallel.h"

namespace opscope::rules {

std::vector<Finding> applyAll(const Subject& subject) {
  // They run side by side, so only one may use the subject's judge of idle time.
  constexpr std::array kRules = {inputBound,  deviceIdle,        exposedCommunication, copyBound,    throttle,
                                 outlierStep, rematerialisation, threadImbalance,      opOverhead,   recompilation,
                                 cpuFallback, outOfMemory,       memoryGrowth,         fragmentation};
  std::array<std::optional<Finding>, kRules.size()> results;
  parallelFor(kRules.size(), [&](size_t rule) { results[rule] = kRules[rule](subject); });
  std::vector<Finding> findings;
  for (std::optional<Finding>& finding : results) {
    if (finding) findings.push_back(*std::move(finding));
  }
  std::ranges::stable_sort(findings, std::greater(),
                           [](const Finding& one) { return std::pair(one.id == "out-of-memory", one.costNs); });
  return findings;
}

}  // namespace opscope::rules
