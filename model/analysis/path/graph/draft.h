#pragma once

#include <optional>
#include <vector>

#include "model/analysis/path/path_graph.h"
#include "model/producers/ordering.h"

namespace opscope::path {

using Node = PathGraph::Node;
using Wait = PathGraph::Wait;

// Device work is numbered stream after stream, in the order in which it ran. Its nodes are the graph's first.
using WorkId = uint32_t;
inline constexpr WorkId kNoWork = UINT32_MAX;
constexpr NodeId startOf(WorkId work) { return 2 * work; }
constexpr NodeId endOf(WorkId work) { return (2 * work) + 1; }

struct Stream {
  TrackId track = 0;
  DeviceId device = 0;
  WorkId begin = 0;
  WorkId end = 0;
};

// A call that launches, orders or communicates. What it calls in turn has no nodes.
struct HostCall {
  SliceId slice = kNoSlice;
  uint32_t thread = 0;
  NodeId start = 0;
  NodeId submit = 0;  // From here on its work may run.
  NodeId end = 0;
};

struct Thread {
  // A slice that lies in no other.
  struct Task {
    SliceId slice = kNoSlice;
    NodeId start = 0;
    NodeId end = 0;
  };

  PathGraph::Lane lane;
  GroupId process = 0;
  bool isMain = false;
  std::vector<Task> tasks;  // Of the others.
};

// A graph while it is made. Waits come in any order, with their nominal lengths. One from the node before replaces the
// stretch since that.
struct Draft {
  explicit Draft(const Profile& profile);

  const Profile& profile;
  const Ticks microsecond;
  const Ticks jitter;  // A delay up to this needs no explanation.
  PathGraph graph;
  std::vector<NodeId> laneStarts;  // Also of the lanes that are of no track.
  std::vector<OrderRole> roles;    // By op.
  std::vector<SliceId> collectives;
  std::vector<Stream> streams;
  Column<WorkId> works;  // By slice, as far as the last of a device.
  std::vector<Thread> threads;
  std::vector<HostCall> calls;  // In time order.

  Ticks timeOf(NodeId node) const { return graph.nodes[node].time; }
  NodeId nextNode() const { return static_cast<NodeId>(graph.nodes.size()); }
  NodeId beginLane(Ticks time, OwnerId owner, PathKind kind);
  NodeId extendLane(Ticks time, OwnerId owner, PathKind kind);
  void addWait(const Wait& wait) { graph.waits.append(wait); }
  // Of the stretch before `node`, only this much is its own; the rest was a wait.
  void shorten(NodeId node, Ticks length) { addStretch(node - 1, node, length); }
  // A wait that has the owner and kind of the stretch before `to`.
  void addStretch(NodeId from, NodeId to, Ticks length) {
    addWait({from, to, length, graph.nodes[to].owner, graph.nodes[to].kind});
  }

  // Nothing if the lane has only later ones.
  std::optional<NodeId> lastNodeBy(const PathGraph::Lane& lane, Ticks time) const;
  const Thread* mainThreadOf(GroupId process) const;

  WorkId workOf(SliceId slice) const { return slice < works.size() ? works[slice] : kNoWork; }
  SliceId sliceOf(WorkId work) const { return graph.nodes[endOf(work)].owner; }
  uint32_t streamOf(WorkId work) const;
};

// In the order in which they are called. Each has its own file.
void addStreams(Draft& draft);
void addThreads(Draft& draft);
void addThreadWaits(Draft& draft);
void addDeviceWaits(Draft& draft);
void addMeetings(Draft& draft);
void addSteps(Draft& draft);
void calibrate(Draft& draft);
void orderNodes(Draft& draft);

}  // namespace opscope::path
