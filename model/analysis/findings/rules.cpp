#include "model/analysis/findings/rules.h"

#include <algorithm>

namespace opscope::rules {

std::vector<Finding> applyAll(const Subject& subject) {
  std::vector<Finding> findings;
  for (Rule* rule : {inputBound, deviceIdle, exposedCommunication, copyBound, throttle, outlierStep, rematerialisation,
                     threadImbalance, opOverhead, recompilation, cpuFallback}) {
    if (auto finding = rule(subject)) findings.push_back(*std::move(finding));
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::costNs);
  return findings;
}

}  // namespace opscope::rules
