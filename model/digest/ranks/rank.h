#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/digest/digest.h"
#include "model/text/names.h"

namespace opscope {

// The little that is kept of each rank, so that a thousand fit into memory.
struct Rank {
  struct StepOfRank {
    std::string name;
    double ns = 0;  // Elapsed.
    StepSummary::Activity activity;
    bool steady = true;
    double markerNs = ns;
  };
  struct OpTime {
    std::string name;
    double ns = 0;  // Self time in a step.
  };

  int64_t number = 0;
  bool numbered = false;  // By the file's content or name, and not by its place among the others.
  std::string file;
  std::string format;  // Of the trace, also for a digest.
  bool isDigest = false;
  int64_t slices = 0;
  Clock clock;
  DeviceTimes times;  // Of its devices, or of its host.
  bool onHost = false;
  StepSource stepSource = StepSource::Markers;
  int64_t worldSize = 0;  // Both are 0 unless recorded.
  int64_t processGroups = 0;
  std::vector<StepOfRank> steps;  // Without any, the whole profile is the only one.
  std::vector<OpTime> ops;        // The most costly, without communication and waits.
  std::vector<StepSummary::Channel> channels;
  std::vector<StepSummary::Call> collectives;

  bool hasSteps() const { return stepSource != StepSource::None; }
};

inline std::string nameOf(const Rank& rank) { return nameOfRank(rank.number); }

// Makes the whole profile its only step.
void dropSteps(Rank& rank);

Rank rankOf(const Digest& digest);

}  // namespace opscope
