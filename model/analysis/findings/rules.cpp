#include "model/analysis/findings/rules.h"

#include <algorithm>

#include "model/text/names.h"

namespace opscope::rules {

std::vector<Finding> applyAll(const Subject& subject) {
  std::vector<Finding> findings;
  for (Rule* rule : {inputBound, deviceIdle, exposedCommunication, throttle, outlierStep, rematerialisation,
                     threadImbalance, opOverhead, recompilation, cpuFallback}) {
    if (auto finding = rule(subject)) findings.push_back(*std::move(finding));
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::costNs);
  return findings;
}

std::string quoted(const std::string& name) { return "“" + truncated(printable(shortName(name)), 64) + "”"; }

}  // namespace opscope::rules
