#include <algorithm>
#include <tuple>

#include "model/analysis/path/graph/draft.h"
#include "model/derive/hand_offs.h"
#include "model/derive/steps/start_order.h"

namespace opscope::path {
namespace {

constexpr Ticks kNever = std::numeric_limits<Ticks>::max();

bool isThreadsOwnTime(const Op& op) {
  return op.kind != OpKind::Instant && (op.section == Section::HostOps || op.section == Section::FrameworkOps ||
                                        (op.section == Section::HostSpans && !op.leaf));
}

// A node at each start and end of a thread's slices. The stretch between two belongs to the innermost slice.
class LaneMaker {
 public:
  // `cuts` are further times that get a node, in order.
  LaneMaker(Draft& draft, const std::vector<bool>& launchers, Thread& thread, std::span<const Ticks> cuts)
      : draft_(draft), profile_(draft.profile), launchers_(launchers), thread_(thread), cuts_(cuts) {}

  void run() {
    thread_.lane.begin = draft_.nextNode();
    forEachInStartOrder(profile_.slices, profile_.tracks[thread_.lane.track].rows, [&](SliceId slice) { add(slice); });
    closeUntil(kNever);
    cutBefore(kNever);
    thread_.lane.end = draft_.nextNode();
  }

 private:
  struct Open {
    SliceId slice;
    Ticks end;
    NodeId start;
    PathKind kind;
  };

  bool isCollective(SliceId slice) const {
    return profile_.opOf(slice).traits.contains(Trait::Collective) &&
           std::ranges::binary_search(draft_.collectives, slice);
  }
  bool orders(SliceId slice) const { return draft_.roles[profile_.slices.op[slice]] != OrderRole::None; }
  void addCall(SliceId slice, NodeId start, NodeId submit, NodeId end) {
    draft_.calls.push_back({slice, static_cast<uint32_t>(draft_.threads.size()), start, submit, end});
  }

  void add(SliceId slice) {
    const Op& op = profile_.opOf(slice);
    // Other threads lie in frames also while they wait.
    const bool counts = launchers_[slice] || (isThreadsOwnTime(op) && (thread_.isMain || op.kind != OpKind::Frame));
    if (!counts && op.kind != OpKind::Step) return;
    const auto [start, end] = profile_.slices.range(slice);
    closeUntil(start);
    if (!inCall_.empty()) return addInsideCall(slice);
    const NodeId node = addNode(start);
    if (op.kind == OpKind::Step) {
      marker_ = slice;
      return;
    }
    const bool isCall = op.kind == OpKind::Runtime || profile_.slices.self[slice] == end - start;
    if ((launchers_[slice] && isCall) || orders(slice) || isCollective(slice)) {
      inCall_ = {slice};
    } else if (launchers_[slice]) {
      addCall(slice, node, node, node);
    }
    open_.push_back({slice, end, node, kindOf(slice)});
  }

  void addInsideCall(SliceId slice) {
    const Open& call = open_.back();
    // In whole microseconds, a short call before this one looks like its first child.
    if (profile_.slices.end(slice) == draft_.timeOf(call.start)) {
      if (launchers_[slice] || orders(slice)) addCall(slice, call.start, call.start, call.start);
    } else if (launchers_[slice]) {
      inCall_.push_back(slice);
    }
  }

  PathKind kindOf(SliceId slice) const {
    const Op& op = profile_.opOf(slice);
    if (isCollective(slice)) return PathKind::Comm;
    if (op.traits.contains(Trait::InputWait) || (!open_.empty() && open_.back().kind == PathKind::Input))
      return PathKind::Input;
    return op.kind == OpKind::Runtime ? PathKind::Runtime : PathKind::Host;
  }

  void closeUntil(Ticks time) {
    for (; !open_.empty() && open_.back().end <= time; open_.pop_back()) {
      const Open& last = open_.back();
      if (!inCall_.empty()) {
        closeCall(last);
      } else if (last.end >= draft_.timeOf(draft_.nextNode() - 1)) {  // Else one that began inside it has outlasted it.
        addNode(last.end);
      }
      if (open_.size() == 1 && !thread_.isMain)
        thread_.tasks.push_back({last.slice, last.start, draft_.nextNode() - 1});
    }
  }

  void closeCall(const Open& call) {
    Ticks firstWork = call.end;
    bool copies = false;
    for (const SliceId slice : inCall_) {
      for (const Edge launch : profile_.launches.outOf(slice)) {
        if (draft_.workOf(launch.to) == kNoWork) continue;
        firstWork = std::min(firstWork, profile_.slices.start[launch.to]);
        copies = copies || profile_.opOf(launch.to).activity == Activity::Copy;
      }
    }
    // A call that may wait for its own work must end apart from submitting it, or each would wait for the other.
    const bool apart = firstWork < call.end || copies || (orders(call.slice) && inCall_.size() > 1);
    const NodeId submit = draft_.extendLane(firstWork, call.slice, call.kind);
    const NodeId end = apart ? draft_.extendLane(call.end, call.slice, call.kind) : submit;
    for (const SliceId slice : inCall_) addCall(slice, call.start, submit, end);
    inCall_.clear();
  }

  NodeId addNode(Ticks time) {
    cutBefore(time);
    return addUncut(time);
  }

  void cutBefore(Ticks time) {
    for (; !cuts_.empty() && cuts_[0] < time; cuts_ = cuts_.subspan(1)) {
      if (draft_.nextNode() == thread_.lane.begin || cuts_[0] > draft_.timeOf(draft_.nextNode() - 1))
        addUncut(cuts_[0]);
    }
  }

  NodeId addUncut(Ticks time) {
    if (!open_.empty()) return draft_.extendLane(time, open_.back().slice, open_.back().kind);
    const bool marked = marker_ != kNoSlice && time <= profile_.slices.end(marker_);
    const OwnerId owner = marked ? marker_ : draft_.graph.ownerOfProcess(thread_.process);
    return draft_.nextNode() == thread_.lane.begin ? draft_.beginLane(time, owner, PathKind::Untraced)
                                                   : draft_.extendLane(time, owner, PathKind::Untraced);
  }

  Draft& draft_;
  const Profile& profile_;
  const std::vector<bool>& launchers_;
  Thread& thread_;
  std::span<const Ticks> cuts_;
  std::vector<Open> open_;
  std::vector<SliceId> inCall_;  // The last of those if it is a call, and the launches inside it.
  SliceId marker_ = kNoSlice;
};

// By process: where its steps end, and where the first begins.
std::vector<std::vector<Ticks>> cutsOfSteps(const Profile& profile) {
  std::vector<std::vector<Ticks>> cuts(profile.groups.size());
  const auto add = [&](GroupId process, TimeRange range) {
    if (cuts[process].empty()) cuts[process].push_back(range.begin);
    cuts[process].push_back(range.end);
  };
  for (const Step& step : profile.steps) {
    add(profile.groupOf(step.slice), step.range);
    for (const Step::Peer& peer : step.peers) add(peer.process, peer.range);
  }
  for (std::vector<Ticks>& own : cuts) std::ranges::sort(own);
  return cuts;
}

// The main thread of a process has the greatest: that of its steps, or else that which launches most, or else the
// busiest.
auto claimToBeMain(const Profile& profile, TrackId id) {
  const Track& track = profile.tracks[id];
  const auto isOwn = [&](SliceId slice) { return track.slices.contains(slice); };
  const OpId marker = profile.steps.empty() ? 0 : profile.identityOf(profile.slices.op[profile.steps[0].slice]);
  bool hasSteps = !profile.steps.empty() && isOwn(profile.steps[0].slice);
  Ticks busy = 0;
  for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
    const Op& op = profile.opOf(slice);
    if (isThreadsOwnTime(op) && op.kind != OpKind::Frame)
      busy = std::min(busy + profile.slices.self[slice], kMostTicks);
    hasSteps = hasSteps || op.kind == OpKind::Step ||
               (profile.stepSource > StepSource::Markers && profile.identityOf(profile.slices.op[slice]) == marker);
  }
  return std::tuple(!profile.steps.empty() && isOwn(profile.steps[0].slice), hasSteps,
                    !isAutogradWorker(profile, track), profile.launches.outOf(track.slices).size(), busy,
                    track.slices.size());
}

}  // namespace

void addThreads(Draft& draft) {
  const Profile& profile = draft.profile;
  std::vector<bool> launchers(profile.slices.size());
  for (const Edge launch : profile.launches) {
    if (draft.workOf(launch.to) != kNoWork) launchers[launch.from] = true;
  }
  std::vector<std::vector<TrackId>> processes(profile.groups.size());
  for (TrackId id = 0; id < profile.tracks.size(); ++id) {
    if (!profile.tracks[id].device) processes[profile.tracks[id].group].push_back(id);
  }
  const std::vector<std::vector<Ticks>> cuts = cutsOfSteps(profile);
  for (GroupId process = 0; process < processes.size(); ++process) {
    std::vector<TrackId>& tracks = processes[process];
    if (tracks.empty()) continue;
    std::vector<decltype(claimToBeMain(profile, 0))> claims(tracks.size());
    std::ranges::transform(tracks, claims.begin(), [&](TrackId id) { return claimToBeMain(profile, id); });
    std::swap(tracks[0], tracks[static_cast<size_t>(std::ranges::max_element(claims) - claims.begin())]);
    for (const TrackId id : tracks) {
      Thread thread{.lane = {id}, .process = process, .isMain = id == tracks[0]};
      LaneMaker(draft, launchers, thread, thread.isMain ? cuts[process] : std::span<const Ticks>()).run();
      if (thread.lane.begin == thread.lane.end) continue;
      draft.graph.lanes.push_back(thread.lane);
      draft.threads.push_back(std::move(thread));
    }
  }
  std::ranges::stable_sort(draft.calls, {}, [&](const HostCall& call) { return draft.timeOf(call.start); });
}

}  // namespace opscope::path
