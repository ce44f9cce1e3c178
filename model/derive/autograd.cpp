#include "model/derive/autograd.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "model/base/cancellation.h"
#include "model/base/sorting.h"
#include "model/derive/owners.h"

namespace opscope {
namespace {

// Numbers count per thread, and the id by which a node names its forward thread is autograd's own. So for each id, the
// forward thread is that which has an earlier op of the right number for most of its nodes.
class Linker {
 public:
  explicit Linker(const Profile& profile) : profile_(profile), forwardOps_(profile.tracks.size()) {}

  void addForwardOp(const AutogradNumber& op) {
    forwardOps_[profile_.trackOf(op.slice)].push_back({op.sequence, profile_.slices.start[op.slice], op.slice});
  }
  void addNode(const AutogradNumber& node) {
    nodes_[{profile_.groupOf(node.slice), node.forwardThread}].push_back(node);
  }

  Edges link() && {
    std::map<GroupId, std::vector<TrackId>> threads;
    for (TrackId track = 0; track < forwardOps_.size(); ++track) {
      if (forwardOps_[track].empty() || nodes_.empty()) continue;
      sortRuns(forwardOps_[track]);
      threads[profile_.tracks[track].group].push_back(track);
    }
    std::vector<Edge> edges;
    for (const auto& [key, nodes] : nodes_) {
      const std::vector<TrackId> likeliest = likeliestOf(threads[key.first], nodes);
      for (const AutogradNumber& node : nodes) {
        const ForwardOp* latest = nullptr;
        for (const TrackId thread : likeliest) {
          const ForwardOp* own = lastBefore(thread, node);
          if (own != nullptr && (latest == nullptr || own->start > latest->start)) latest = own;
        }
        if (latest != nullptr) edges.push_back({latest->slice, node.slice});
      }
    }
    return Edges(std::move(edges));
  }

 private:
  struct ForwardOp {
    uint64_t sequence;
    Ticks start;
    SliceId slice;

    auto operator<=>(const ForwardOp&) const = default;
  };

  // The last, since an op that makes no node has the number of the next one that does.
  const ForwardOp* lastBefore(TrackId thread, const AutogradNumber& node) const {
    const std::vector<ForwardOp>& ops = forwardOps_[thread];
    const auto past = std::ranges::lower_bound(ops, ForwardOp{node.sequence, profile_.slices.start[node.slice], 0});
    return past != ops.begin() && std::prev(past)->sequence == node.sequence ? &*std::prev(past) : nullptr;
  }

  std::vector<TrackId> likeliestOf(const std::vector<TrackId>& threads, std::span<const AutogradNumber> nodes) const {
    if (threads.size() <= 1) return threads;
    std::vector<TrackId> best;
    ptrdiff_t most = 0;
    for (const TrackId thread : threads) {
      stopIfCancelled();
      const ptrdiff_t votes =
          std::ranges::count_if(nodes, [&](const AutogradNumber& node) { return lastBefore(thread, node) != nullptr; });
      if (votes > most) best.clear();
      if (votes >= most && votes > 0) best.push_back(thread);
      most = std::max(most, votes);
    }
    return best;
  }

  const Profile& profile_;
  std::vector<std::vector<ForwardOp>> forwardOps_;  // By track.
  std::map<std::pair<GroupId, uint32_t>, std::vector<AutogradNumber>> nodes_;
};

}  // namespace

void linkBackwardPass(Profile& profile) {
  const SideTable<AutogradNumber> numbers = std::exchange(profile.autogradNumbers, {});
  for (const AutogradNumber& number : numbers) {
    if (number.forwardThread > 0) profile.ops[profile.slices.op[number.slice]].traits.insert(Trait::BackwardNode);
  }
  const auto isNode = [](const Op& op) { return op.traits.contains(Trait::BackwardNode); };
  if (std::ranges::none_of(profile.ops, isNode)) return;
  for (Op& op : profile.ops) op.pass = isNode(op) ? Pass::Backward : op.pass;

  Linker linker(profile);
  Owners nodeAbove(profile, [&](SliceId slice, SliceId outer) { return isNode(profile.opOf(slice)) ? slice : outer; });
  std::vector<bool> runsForward(profile.tracks.size());
  for (const AutogradNumber& number : numbers) {
    stopIfCancelled(number.slice);
    if (isNode(profile.opOf(number.slice))) {
      linker.addNode(number);
      profile.tracks[profile.trackOf(number.slice)].onlyBackward = true;
      continue;
    }
    linker.addForwardOp(number);
    if (nodeAbove.of(number.slice) != kNoSlice) {
      profile.recomputations.append({number.slice});
    } else {
      runsForward[profile.trackOf(number.slice)] = true;
    }
  }
  for (TrackId track = 0; track < runsForward.size(); ++track)
    profile.tracks[track].onlyBackward = profile.tracks[track].onlyBackward && !runsForward[track];

  profile.gradients = std::move(linker).link();
  for (const Edge edge : profile.gradients) {
    Op& forward = profile.ops[profile.slices.op[edge.from]];
    if (forward.pass == Pass::None) forward.pass = Pass::Forward;
  }
}

}  // namespace opscope
