#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/analysis/summary/summary.h"
#include "model/derive/steps/step_finder.h"

namespace opscope {

// What comparison and rank analysis need of a profile, step by step.
struct StepSummary {
  struct OpInStep {
    uint32_t step = 0;
    int64_t calls = 0;
    Ticks self = 0;
  };
  struct BacklogOfOp {
    OpId op = 0;
    OpInStep during;
  };

  struct Activity {
    double computeNs = 0;  // Means over the devices, or the host's.
    double exposedCommNs = 0;
  };
  // The calls that can be matched with other ranks' are those of one channel.
  struct Channel {
    CollectiveKind kind = CollectiveKind::Other;
    std::string group;  // Tells the process group from all others of the job.
  };
  struct Call {
    uint32_t channel = 0;
    int32_t step = -1;      // Outside any.
    int64_t sequence = -1;  // Not recorded.
    Ticks start = 0;
    Ticks length = 0;
  };

  std::vector<std::vector<OpInStep>> ops;  // By OpId, then in the order of the steps in which it ran.
  std::vector<BacklogOfOp> backlog;        // By the step during which it ran. It is no part of that.
  std::vector<Activity> activity;          // By step.
  std::vector<Channel> channels;
  std::vector<Call> collectives;  // Of one device, in time order.
};

StepSummary::Channel channelOf(const Op& op, const CollectiveCall& call);

// A slice belongs to the last step that began before it, or before its launch. After the last step has ended, only the
// work of a device or a compiled program, which runs late, still belongs to it.
// It is -1 for none.
int32_t stepOf(const Profile& profile, StepFinder& finder, SliceId slice);

using OpsByStep = std::vector<std::vector<StepSummary::OpInStep>>;
OpsByStep opsByStep(const Profile& profile);

StepSummary stepSummaryOf(const Profile& profile, const Summary& summary);

}  // namespace opscope
