#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "model/analysis/path/graph/full_queue.h"
#include "model/analysis/path/graph/queues.h"
#include "model/base/cancellation.h"
#include "model/producers/devices.h"

namespace opscope::path {
namespace {

using StreamId = Queues::StreamId;
using Works = Queues::Works;

// Goes through the host's calls, and ties the streams to them and to each other.
class DeviceWaits {
 public:
  explicit DeviceWaits(Draft& draft)
      : draft_(draft),
        profile_(draft.profile),
        basis_(draft.graph.basis),
        norms_(draft),
        queues_(draft),
        threads_(draft.threads.size()),
        skew_(5 * draft.microsecond),
        tied_(draft.streams.back().end),
        recordsSyncs_(std::ranges::any_of(profile_.ops, [](const Op& op) {
          return op.traits.contains(Trait::Sync) || deviceKindOfCall(op) != DeviceKind::Unknown;
        })) {
    for (const StreamWait& wait : profile_.streamWaits) {
      const SliceId call = profile_.opOf(wait.slice).side == Side::Host ? wait.slice : profile_.launchOf(wait.slice);
      if (call != kNoSlice) records_[call] = &wait;
    }
  }

  void run() {
    for (const HostCall& call : draft_.calls) {
      stopIfCancelled(call.slice);
      add(call);
    }
    for (WorkId work = 0; work < tied_.size(); ++work) {
      if (tied_[work]) continue;
      tieStart(work, nullptr, {});
      basis_.unlaunchedWork += profile_.backlog.of(draft_.sliceOf(work)).empty() ? 1 : 0;
    }
    addQueueWaits(draft_, norms_);
  }

 private:
  struct ThreadState {
    WorkId lastWork = kNoWork;
    Works lastEvent;
    Works beforeWait;  // The last work of each stream at a wait whose streams were not recorded.
  };

  GroupId processOf(const HostCall& call) const { return draft_.threads[call.thread].process; }
  Ticks endTimeOf(WorkId work) const { return draft_.timeOf(endOf(work)); }

  const StreamWait* recordOf(const HostCall& call) const {
    const auto found = records_.find(call.slice);
    return found == records_.end() ? nullptr : found->second;
  }

  Works markOfThread(const HostCall& call) const {
    const WorkId last = threads_[call.thread].lastWork;
    return last == kNoWork ? Works() : queues_.markOf(draft_.streamOf(last));
  }

  Works lastOfEachStream(const HostCall& call) const {
    Works works;
    for (const StreamId stream : queues_.recentOf(processOf(call))) works.push_back(queues_.lastOn(stream));
    return works;
  }

  // Nothing if the record of its event is not in the file.
  std::optional<Works> takeEventOf(const HostCall& call) {
    const StreamWait* record = recordOf(call);
    auto event = record == nullptr ? decltype(events_)::node_type() : events_.extract(record->slice);
    return event ? std::optional(std::move(event.mapped())) : std::nullopt;
  }

  void add(const HostCall& call) {
    const OrderRole role = draft_.roles[profile_.slices.op[call.slice]];
    launched_.clear();
    for (const Edge launch : profile_.launches.outOf(call.slice)) {
      if (draft_.workOf(launch.to) != kNoWork) launched_.push_back(draft_.workOf(launch.to));
    }
    if (!launched_.empty()) return addLaunch(call, role);
    if (role == OrderRole::EventRecord) return addEvent(call);
    if (role == OrderRole::StreamWait) return addStreamWait(call);
    if (role != OrderRole::None && call.end != call.start) addSync(call, role);
  }

  void addEvent(const HostCall& call) {
    threads_[call.thread].lastEvent = markOfThread(call);
    for (const Edge await : profile_.awaits.outOf(call.slice)) {
      for (const StreamWait& wait : profile_.streamWaits.of(await.to)) {
        if (!wait.awaitedStream) continue;
        const std::optional<StreamId> stream = queues_.numbered(processOf(call), wait.awaitedStream);
        events_[await.to] = stream ? queues_.markOf(*stream) : Works();
      }
    }
  }

  void addStreamWait(const HostCall& call) {
    const StreamWait* record = recordOf(call);
    // Where waits are recorded, one without a record is of a stream that runs nothing.
    if (record == nullptr && !records_.empty()) return;
    const std::optional<StreamId> stream =
        record == nullptr ? std::nullopt : queues_.numbered(processOf(call), record->stream);
    if (record != nullptr && record->stream && !stream) return;
    if (const std::optional<Works> event = takeEventOf(call); event && stream) {
      queues_.addPending(*stream, *event);
      ++basis_.recordedWaits;
    } else if (!isOfFuture(call)) {
      threads_[call.thread].beforeWait = lastOfEachStream(call);
    }
  }

  // After launching a collective, PyTorch makes a stream of its result's future wait for it. No kernel runs there.
  bool isOfFuture(const HostCall& call) const {
    const SliceId parent = profile_.slices.parent[call.slice];
    const WorkId last = threads_[call.thread].lastWork;
    if (parent == kNoSlice || last == kNoWork || !profile_.opOf(parent).traits.contains(Trait::Collective))
      return false;
    return profile_.slices.start[profile_.launchOf(draft_.sliceOf(last))] >= profile_.slices.start[parent];
  }

  void addSync(const HostCall& call, OrderRole role) {
    std::optional<Works> awaited;
    if (role == OrderRole::DeviceSync) awaited = lastOfEachStream(call);
    if (role == OrderRole::EventSync) awaited = takeEventOf(call);
    if (const StreamWait* record = recordOf(call);
        role == OrderRole::StreamSync && record != nullptr && record->stream) {
      const std::optional<StreamId> stream = queues_.numbered(processOf(call), record->stream);
      if (stream) awaited = queues_.markOf(*stream);
    }
    if (!awaited) {
      awaited = withLastEnded(role == OrderRole::EventSync ? threads_[call.thread].lastEvent : markOfThread(call), call,
                              call.end);
      ++basis_.guessedSyncs;
    }
    for (NodeId node = call.start + 1; node < call.end; ++node) draft_.shorten(node, 0);
    awaitWorks(call, call.end, *awaited);
  }

  // Adds the work that ended just before the call went on, whichever stream it was on.
  Works withLastEnded(Works works, const HostCall& call, NodeId node) const {
    const Ticks time = draft_.timeOf(node);
    std::optional<DeviceId> searched;
    for (const StreamId stream : queues_.recentOf(processOf(call))) {
      if (std::exchange(searched, draft_.streams[stream].device) == draft_.streams[stream].device) continue;
      const Works ended = queues_.endedBy(*searched, time);
      const auto last = std::ranges::find_if(ended, [&](WorkId work) { return queues_.isLaunched(work); });
      if (last != ended.end() && endTimeOf(*last) > std::max(time - draft_.jitter, draft_.timeOf(call.start)))
        works.push_back(*last);
    }
    return works;
  }

  // The call keeps its usual cost. Work that ended after it went on is not what it waited for.
  void awaitWorks(const HostCall& call, NodeId node, const Works& works) {
    draft_.shorten(node, std::min(norms_.callCost[profile_.slices.op[call.slice]], draft_.jitter));
    for (const WorkId work : works) {
      if (endTimeOf(work) <= draft_.timeOf(node) + skew_)
        draft_.addWait({endOf(work), node, norms_.wakeUp, call.slice, PathKind::Sync});
    }
  }

  void addLaunch(const HostCall& call, OrderRole role) {
    std::ranges::sort(launched_);
    if (!recordsSyncs_) guessSyncBefore(call);
    const double callNs = profile_.clock.toNs(profile_.slices.length[call.slice]);
    if (call.submit != call.end && launched_.size() == 1 &&
        awaitsItsCopy(role, profile_.opOf(draft_.sliceOf(launched_[0])), callNs))
      addBlockingCopy(call, launched_[0]);
    for (const WorkId work : launched_) queues_.launch(processOf(call), work);

    ThreadState& thread = threads_[call.thread];
    for (const WorkId work : launched_) {
      Works awaited = queues_.takePending(draft_.streamOf(work));
      for (const WorkId last : std::exchange(thread.beforeWait, {})) addGuess(work, last, awaited);
      tieStart(work, &call, awaited);
    }
    thread.lastWork = launched_.back();
  }

  // The thread waited, if it did nothing known for a while, and its last work ended in the latter half of that.
  void guessSyncBefore(const HostCall& call) {
    const WorkId last = threads_[call.thread].lastWork;
    if (last == kNoWork) return;
    const Ticks end = endTimeOf(last);
    const std::optional<NodeId> before = draft_.lastNodeBy(draft_.threads[call.thread].lane, end);
    if (!before || *before >= call.start || draft_.graph.nodes[*before + 1].kind != PathKind::Untraced) return;
    const Ticks rest = draft_.timeOf(*before + 1) - end;
    if (end - draft_.timeOf(*before) < std::max(rest, draft_.jitter)) return;
    draft_.addStretch(endOf(last), *before + 1, rest);
    draft_.shorten(*before + 1, 0);
    ++basis_.guessedSyncs;
    ++basis_.unrecordedSyncs;
  }

  // It stands still until its stream is free, and then until the copy is done or staged.
  void addBlockingCopy(const HostCall& call, WorkId copy) {
    const Works ahead = withLastEnded(queues_.markOf(draft_.streamOf(copy)), call, call.submit);
    if (std::ranges::any_of(ahead, [&](WorkId work) { return endTimeOf(work) > draft_.timeOf(call.start); }))
      awaitWorks(call, call.submit, ahead);
    const Ticks end = draft_.timeOf(call.end);
    if (draft_.timeOf(startOf(copy)) >= end) return;
    draft_.shorten(call.end, 0);
    if (endTimeOf(copy) <= end + skew_) {
      draft_.addWait({endOf(copy), call.end, end - endTimeOf(copy), call.slice, PathKind::Sync});
    } else {
      draft_.addWait(
          {startOf(copy), call.end, end - draft_.timeOf(startOf(copy)), draft_.sliceOf(copy), PathKind::Copy});
    }
  }

  // Of the stream of `last`, and up to that: the last work that had ended when `work` started.
  void addGuess(WorkId work, WorkId last, Works& awaited) {
    const StreamId other = draft_.streamOf(last);
    const Stream& stream = draft_.streams[other];
    if (other == draft_.streamOf(work)) return;
    const std::optional<NodeId> node =
        draft_.lastNodeBy({stream.track, startOf(stream.begin), endOf(last) + 1}, draft_.timeOf(startOf(work)));
    if (!node || *node == startOf(stream.begin)) return;
    const WorkId ended = (*node - 1) / 2;
    // A stream that has waited for some work need not do so again.
    const auto [known, isNew] = guessed_.try_emplace({draft_.streamOf(work), other}, ended);
    if (!isNew && std::exchange(known->second, std::max(known->second, ended)) >= ended) return;
    awaited.push_back(ended);
    ++basis_.guessedWaits;
  }

  void tieStart(WorkId work, const HostCall* call, const Works& awaited) {
    tied_[work] = true;
    const NodeId start = startOf(work);
    const SliceId slice = draft_.sliceOf(work);
    std::optional<Ticks> ready;
    const auto follow = [&](NodeId from, Ticks length, PathKind kind) {
      draft_.addWait({from, start, length, slice, kind});
      ready = std::max(ready.value_or(0), draft_.timeOf(from) + length);
    };
    if (draft_.graph.nodes[start].followsPrevious) follow(start - 1, norms_.gap, PathKind::Gap);
    if (call != nullptr) follow(call->submit, norms_.latency, PathKind::Launch);
    for (const WorkId other : awaited) {
      // One that was allowed to start early, or a record that names the wrong event.
      if (endTimeOf(other) <= draft_.timeOf(start) + skew_) follow(endOf(other), norms_.gap, PathKind::Gap);
    }
    if (ready && draft_.timeOf(start) - *ready > draft_.jitter) explainLateStart(work);
  }

  // It waited for another stream's work to end, or else for room beside a running kernel.
  void explainLateStart(WorkId work) {
    const NodeId start = startOf(work);
    const Ticks time = draft_.timeOf(start);
    const DeviceId device = draft_.streams[draft_.streamOf(work)].device;
    const auto isElsewhere = [&](WorkId other) { return draft_.streamOf(other) != draft_.streamOf(work); };
    for (const WorkId other : queues_.endedBy(device, time)) {
      if (endTimeOf(other) < time - draft_.jitter || draft_.timeOf(startOf(other)) >= time || !isElsewhere(other))
        continue;
      ++basis_.guessedWaits;
      return draft_.addWait({endOf(other), start, norms_.gap, draft_.sliceOf(work), PathKind::Gap});
    }
    for (const WorkId other : queues_.endingAfter(device, time)) {
      const Ticks running = time - draft_.timeOf(startOf(other));
      if (running > 0 && draft_.graph.nodes[endOf(other)].kind == PathKind::Compute && isElsewhere(other))
        return draft_.addWait({startOf(other), start, running, draft_.sliceOf(other), PathKind::Compute});
    }
  }

  Draft& draft_;
  const Profile& profile_;
  PathGraph::Basis& basis_;
  Norms norms_;
  Queues queues_;
  std::vector<ThreadState> threads_;
  Ticks skew_;  // By which the device's clock may be ahead of the host's.
  std::vector<bool> tied_;
  bool recordsSyncs_;
  Works launched_;
  absl::flat_hash_map<SliceId, const StreamWait*> records_;  // By call.
  absl::flat_hash_map<SliceId, Works> events_;               // By the slice of a wait that is yet to come.
  absl::flat_hash_map<std::pair<StreamId, StreamId>, WorkId> guessed_;
};

}  // namespace

void addDeviceWaits(Draft& draft) {
  if (!draft.streams.empty()) DeviceWaits(draft).run();
}

}  // namespace opscope::path
