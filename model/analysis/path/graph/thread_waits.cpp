#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "model/analysis/path/graph/draft.h"
#include "model/base/cancellation.h"
#include "model/derive/hand_offs.h"
#include "model/producers/calls.h"

namespace opscope::path {
namespace {

// The last task of another thread that ended within one stretch of the main thread.
struct Return {
  NodeId to = 0;  // The end of that stretch.
  NodeId from = 0;
  Ticks covered = 0;  // By the thread's tasks that lie wholly in the stretch.
  bool byAutograd = false;
  bool communicates = false;
};

// No trace records these, so they follow from the times.
class ThreadWaits {
 public:
  explicit ThreadWaits(Draft& draft) : draft_(draft), graph_(draft.graph) {}

  void run() {
    for (const Thread& thread : draft_.threads) {
      const Thread* main = draft_.mainThreadOf(thread.process);
      if (main == nullptr || main == &thread) continue;
      addStarts(thread, main->lane);
      findReturns(thread, main->lane);
    }
    std::ranges::stable_sort(returns_, {}, &Return::to);
    for (std::span<const Return> rest = returns_; !rest.empty();) {
      const size_t count = std::ranges::equal_range(rest, rest[0].to, {}, &Return::to).size();
      addReturns(rest.first(count));
      rest = rest.subspan(count);
    }
  }

 private:
  // A task starts because of the last thing that the main thread did, unless its own thread was busy since.
  void addStarts(const Thread& thread, const PathGraph::Lane& main) {
    for (const Thread::Task& task : thread.tasks) {
      stopIfCancelled(task.slice);
      const Ticks start = draft_.timeOf(task.start);
      const bool isFirst = task.start == thread.lane.begin;
      const std::optional<NodeId> cause = draft_.lastNodeBy(main, start);
      if (!cause || (!isFirst && draft_.timeOf(*cause) <= draft_.timeOf(task.start - 1))) continue;
      // Until the task starts, the main thread is in whatever it did then.
      const Node& doing = graph_.nodes[std::min(*cause + 1, main.end - 1)];
      draft_.addWait({*cause, task.start, start - draft_.timeOf(*cause), doing.owner, doing.kind});
      if (!isFirst) draft_.shorten(task.start, 0);
    }
  }

  void findReturns(const Thread& thread, const PathGraph::Lane& main) {
    const bool byAutograd = isAutogradWorker(draft_.profile, draft_.profile.tracks[thread.lane.track]);
    const size_t first = returns_.size();
    for (const Thread::Task& task : thread.tasks) {
      const TimeRange range{draft_.timeOf(task.start), draft_.timeOf(task.end)};
      const std::optional<NodeId> before = draft_.lastNodeBy(main, range.end - 1);
      if (!before || *before + 1 == main.end || range.length() == 0) continue;
      if (returns_.size() == first || returns_.back().to != *before + 1)
        returns_.push_back({.to = *before + 1, .byAutograd = byAutograd});
      Return& last = returns_.back();
      last.from = task.end;
      last.communicates = graph_.nodes[task.end].kind == PathKind::Comm;
      if (range.begin >= draft_.timeOf(*before)) last.covered += range.length();
    }
  }

  bool isNamedAsWait(OpId op) {
    const auto [entry, isNew] = namedWaits_.try_emplace(op);
    if (isNew) entry->second = hostDelayOf(draft_.profile.ops[op]) == HostDelay::Waits;
    return entry->second;
  }

  // `covered` is by the tasks of all threads but autograd's, beside which a watchdog's polls would look like a pool's.
  bool wasAwaited(const Return& one, Ticks covered) {
    const Node& node = graph_.nodes[one.to];
    const Ticks stretch = node.time - draft_.timeOf(one.to - 1);
    bool works = false;
    bool waits = false;
    bool delegates = false;
    if (graph_.isSlice(node.owner)) {
      const OpId id = draft_.profile.slices.op[node.owner];
      const Op& op = draft_.profile.ops[id];
      if (draft_.roles[id] != OrderRole::None || node.kind == PathKind::Comm) return false;
      waits = isNamedAsWait(id);
      works = !waits && (op.kind == OpKind::Operator || op.kind == OpKind::Runtime);
      // Without a device, an op of no class may be an executor that waits for its pool.
      delegates = draft_.streams.empty() && op.opClass == OpClass::Other && !one.communicates;
    }
    if (one.byAutograd) return one.covered > 0 && (!works || one.covered > stretch / 2);
    if ((works && !delegates) || node.kind == PathKind::Input || stretch < draft_.jitter) return false;
    const bool wakesSoon = node.time - draft_.timeOf(one.from) <= stretch / 2;
    return wakesSoon && (waits || one.communicates || covered > stretch / 2);
  }

  // All are of one stretch. What is left of it after the last of them is the main thread's own.
  void addReturns(std::span<const Return> returns) {
    Ticks covered = 0;
    for (const Return& one : returns) covered = std::min(covered + (one.byAutograd ? 0 : one.covered), kMostTicks);
    std::vector<Return> awaited;
    std::ranges::copy_if(returns, std::back_inserter(awaited),
                         [&](const Return& one) { return wasAwaited(one, covered); });
    if (awaited.empty()) return;
    const Return last = std::ranges::max(awaited, {}, [&](const Return& one) { return draft_.timeOf(one.from); });
    for (const Return& one : awaited)
      draft_.addStretch(one.from, one.to, draft_.timeOf(one.to) - draft_.timeOf(last.from));
    draft_.shorten(last.to, 0);
    graph_.basis.guessedThreadWaits += last.byAutograd ? 0 : 1;
  }

  Draft& draft_;
  PathGraph& graph_;
  std::vector<Return> returns_;
  absl::flat_hash_map<OpId, bool> namedWaits_;
};

}  // namespace

void addThreadWaits(Draft& draft) { ThreadWaits(draft).run(); }

}  // namespace opscope::path
