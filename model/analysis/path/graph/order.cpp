#include <algorithm>

#include "model/analysis/path/graph/draft.h"
#include "model/base/cancellation.h"

namespace opscope::path {
namespace {

// Each lane goes on as far as it can. Where it must wait, the lane that it waits for goes on first.
class Orderer {
 public:
  explicit Orderer(Draft& draft)
      : graph_(draft.graph),
        starts_(draft.laneStarts),
        origin_(draft.beginLane(0, graph_.nodes[0].owner, PathKind::Gap)),
        done_(graph_.nodes.size()) {
    for (size_t lane = 0; lane < starts_.size(); ++lane) {
      const auto wait = static_cast<size_t>(std::ranges::lower_bound(graph_.waits, starts_[lane], {}, &Wait::to) -
                                            graph_.waits.begin());
      cursors_.push_back({starts_[lane], lane + 1 < starts_.size() ? starts_[lane + 1] : origin_ + 1, wait, wait});
    }
  }

  void run() {
    reach(origin_);
    for (const Cursor& cursor : cursors_) reach(cursor.end - 1);
  }

 private:
  struct Cursor {
    NodeId next;
    NodeId end;
    size_t firstWait;  // Of the next node.
    size_t wait;       // The first that is not known to be over.
    bool blocked = false;
  };

  Cursor& cursorOf(NodeId node) {
    return cursors_[static_cast<size_t>(std::ranges::upper_bound(starts_, node) - starts_.begin()) - 1];
  }

  void reach(NodeId goal) {
    for (goals_ = {goal}; !goals_.empty();) {
      stopIfCancelled(graph_.order.size());
      Cursor& cursor = cursorOf(goals_.back());
      advance(cursor);
      cursor.blocked = !done_[goals_.back()];
      if (!cursor.blocked) {
        goals_.pop_back();
      } else if (Wait& wait = graph_.waits[cursor.wait]; cursorOf(wait.from).blocked) {
        breakCycle(wait);
      } else {
        goals_.push_back(wait.from);
      }
    }
  }

  void advance(Cursor& cursor) {
    PathGraph::Run run{cursor.next, cursor.next, cursor.firstWait};
    const auto isWaiting = [&] {
      return cursor.wait < graph_.waits.size() && graph_.waits[cursor.wait].to == cursor.next;
    };
    for (; cursor.next < cursor.end; done_[cursor.next++] = true) {
      while (isWaiting() && done_[graph_.waits[cursor.wait].from]) ++cursor.wait;
      if (isWaiting()) break;
      cursor.firstWait = cursor.wait;
    }
    run.end = cursor.next;
    if (run.end > run.begin) graph_.order.push_back(run);
  }

  // If the wait was binding, the node now keeps its distance from the one before it, unexplained.
  void breakCycle(Wait& wait) {
    wait.from = std::ranges::binary_search(starts_, wait.to) ? origin_ : wait.to - 1;
    wait.length = 0;
    wait.kind = PathKind::Unexplained;
    ++graph_.basis.cycles;
  }

  PathGraph& graph_;
  const std::vector<NodeId>& starts_;
  NodeId origin_;
  std::vector<bool> done_;
  std::vector<Cursor> cursors_;
  std::vector<NodeId> goals_;
};

}  // namespace

void orderNodes(Draft& draft) { Orderer(draft).run(); }

}  // namespace opscope::path
