#pragma once

#include "model/analysis/findings/judged_time.h"

// docs/findings.md states each rule and its threshold.
namespace opscope::rules {

struct Subject {
  const Profile& profile;
  const Scope& scope;  // Without a filter.
  const Summary& summary;
  const Breakdown& breakdown;  // Of the main sections, whatever the filter.
  const JudgedTime& judged;
  IdleJudge& idle;
};

using Rule = std::optional<Finding>(const Subject& subject);

// Most rules fire from this share of the time.
inline constexpr double kNotableShare = 0.1;

Rule deviceIdle;                                             // idle_rule.cpp
Rule exposedCommunication, copyBound, inputBound, throttle;  // device_rules.cpp
Rule outlierStep;                                            // step_rules.cpp
Rule rematerialisation, threadImbalance, opOverhead;         // op_rules.cpp
Rule recompilation, cpuFallback;                             // report_rules.cpp
Rule outOfMemory, fragmentation, memoryGrowth;               // memory_rules.cpp

// The most costly first, but for running out of memory, which ends a job.
std::vector<Finding> applyAll(const Subject& subject);

}  // namespace opscope::rules
