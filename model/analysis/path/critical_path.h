#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/analysis/path/path_graph.h"

namespace opscope {

struct OpOnPath {
  std::optional<OpId> op;  // Absent for gaps, latencies and the host's time between ops.
  PathKind kind = PathKind::Compute;
  std::optional<int64_t> rank;
  double ns = 0;
};

struct StepPath {
  std::string name;
  TimeRange range;
  double markerNs = 0;   // The longest among the ranks.
  bool counted = false;  // In the means.
  KindTimes kinds;
  std::vector<OpOnPath> ops;  // The largest first.
};

// What the run waited for, from the start of its first step to the end of its last.
struct CriticalPath {
  std::vector<StepPath> steps;
  // Without the first step if there are three or more, since it fills the queues; nor a last one that was cut off.
  StepPath mean;
  int64_t countedSteps = 0;
};

// Single steps keep only `mostOps` ops.
CriticalPath criticalPathOf(const PathGraph& graph, size_t mostOps);

// The time that a slice itself is on the path.
struct PathTime {
  SliceId slice = kNoSlice;
  Ticks time = 0;
};

// For each slice that has some.
SideTable<PathTime> pathTimesOf(const PathGraph& graph);

// The op's name, or else what the kind is called.
std::string nameOf(const Profile& profile, const OpOnPath& op);

}  // namespace opscope
