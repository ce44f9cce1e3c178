#pragma once

#include <absl/status/statusor.h>

#include <vector>

#include "model/analysis/path/change.h"
#include "model/analysis/path/path_graph.h"

namespace opscope {

// What a change applies to.
struct Match {
  Change change;
  int64_t slices = 0;
  double ns = 0;  // Of their work; for syncs, of those calls.
  bool onHost = false;
  bool communicates = false;
};

// How long each owner's work takes under some changes.
class Speeds {
 public:
  explicit Speeds(const PathGraph& graph)
      : graph_(graph), shares_(graph.ownerCount(), 1), unsynced_(graph.ownerCount()) {}

  // Factors multiply. It fails for a change that matches nothing.
  absl::StatusOr<Match> apply(const Change& change);

  Ticks lengthOf(Ticks measured, OwnerId owner, PathKind kind) const {
    if (shares_[owner] == 1 || measured <= 0 || !isWork(kind)) return measured;
    return std::llround(std::min(static_cast<double>(measured) * shares_[owner], static_cast<double>(kMostTicks)));
  }
  bool removes(const PathGraph::Wait& wait) const { return wait.kind == PathKind::Sync && unsynced_[wait.owner]; }

 private:
  const PathGraph& graph_;
  std::vector<float> shares_;  // Of its measured time.
  std::vector<bool> unsynced_;
};

}  // namespace opscope
