#pragma once

#include <absl/status/statusor.h>

#include <span>
#include <vector>

#include "model/analysis/path/path_kind.h"
#include "model/base/column.h"
#include "model/profile/profile.h"

namespace opscope {

using NodeId = uint32_t;

// The slice whose time a stretch is. After the slices comes an id for each process, for its time outside any slice.
using OwnerId = SliceId;

// Points in time, and what each waited for. docs/path.md states the method. It points into the profile.
struct PathGraph {
  struct Node {
    Ticks time = 0;
    OwnerId owner = 0;  // With `kind`: of the stretch since the node before.
    PathKind kind = PathKind::Gap;
    // That whole stretch is what the node waited for, as for most. Otherwise its first wait is, if it has any.
    bool followsPrevious = false;
  };

  // `to` comes at least `length` after `from`. The length is negative where two clocks disagree.
  struct Wait {
    NodeId from = 0;
    NodeId to = 0;
    Ticks length = 0;
    OwnerId owner = 0;
    PathKind kind = PathKind::Gap;
  };

  // The nodes of a stream or a thread, in time order.
  struct Lane {
    TrackId track = 0;
    NodeId begin = 0;
    NodeId end = 0;
  };

  // Nodes that wait only for each other and for those of earlier runs.
  struct Run {
    NodeId begin = 0;
    NodeId end = 0;
    size_t firstWait = 0;
  };

  // How much of the graph is recorded, and how much inferred.
  struct Basis {
    int64_t recordedWaits = 0;
    int64_t guessedWaits = 0;
    int64_t guessedSyncs = 0;
    int64_t unrecordedSyncs = 0;  // Those of the guessed ones that have no call.
    int64_t guessedThreadWaits = 0;
    int64_t fullQueue = 0;
    int64_t matchedCollectives = 0;
    int64_t droppedCollectives = 0;
    int64_t partialCollectives = 0;  // Calls that wait for a rank which the graph lacks, or does not tie them to.
    int64_t unlaunchedWork = 0;      // Besides that from before the capture.
    int64_t cycles = 0;
    bool commOverlapsCompute = false;
  };

  const Profile* profile = nullptr;
  Column<Node> nodes;
  Column<Wait> waits;  // In order of their `to`.
  std::vector<Lane> lanes;
  std::vector<Run> order;
  NodeId start = 0;  // Of the first step. The ends of the steps follow it. Without steps, the whole profile is one.
  size_t steps = 0;
  Basis basis;

  NodeId endOfStep(size_t step) const { return start + static_cast<NodeId>(step) + 1; }
  TimeRange rangeOfStep(size_t step) const { return {nodes[endOfStep(step) - 1].time, nodes[endOfStep(step)].time}; }
  std::span<const Wait> waitsOf(NodeId node) const;

  size_t ownerCount() const { return profile->slices.size() + profile->groups.size(); }
  bool isSlice(OwnerId owner) const { return owner < profile->slices.size(); }
  OwnerId ownerOfProcess(GroupId process) const { return static_cast<OwnerId>(profile->slices.size()) + process; }
  std::optional<int64_t> rankOf(OwnerId owner) const;

  // Calls `visit(owner, kind, length)` for every stretch and wait.
  template <typename Visit>
  void forEachLength(Visit visit) const {
    for (NodeId node = 0; node < nodes.size(); ++node) {
      if (nodes[node].followsPrevious)
        visit(nodes[node].owner, nodes[node].kind, nodes[node].time - nodes[node - 1].time);
    }
    for (const Wait& wait : waits) visit(wait.owner, wait.kind, wait.length);
  }
};

// Why the profile has no such graph, and what to record for one. It is quick.
absl::Status checkForPath(const Profile& profile);

absl::StatusOr<PathGraph> pathGraphOf(const Profile& profile);

}  // namespace opscope
