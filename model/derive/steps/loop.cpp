#include "model/derive/steps/loop.h"

#include <algorithm>
#include <tuple>

#include "model/base/enum_set.h"
#include "model/base/parallel.h"

namespace opscope {
namespace {

// Of the trace's distinct names. In real traces a layer had up to 0.67 of them, and an iteration mostly over 0.82.
constexpr double kLeastShare = 0.8;
constexpr double kLeastShareWithSign = 0.5;
// A shorter period wins if its share is this close to the best.
constexpr double kCloseToBestShare = 0.9;

// What a stretch of tokens is made of.
struct Content {
  size_t distinct = 0;
  EnumSet<LoopRole> roles;

  bool hasSign() const { return roles.contains(LoopRole::Sign) || roles.contains(LoopRole::OptimizerStep); }
  bool canDecode() const { return roles.contains(LoopRole::GraphLaunch) && hasSign(); }
};

struct Candidate {
  Cutting cutting;
  Content content;             // Of its model.
  std::optional<bool> isLoop;  // Judging reads all tokens, so it is put off until the answer matters.

  ptrdiff_t oddCount() const { return std::ranges::count(cutting.segments, false, &Segment::regular); }
};

// Those whose anchors have one count, the earliest cut first.
using Group = std::vector<Candidate>;

class LoopSearch {
 public:
  explicit LoopSearch(const Tokens& tokens)
      : tokens_(tokens), names_(tokens.names.begin(), tokens.names.size()), likeness_(tokens.roles.size()) {}

  std::optional<Loop> run() {
    std::vector<std::vector<Positions>> anchors;
    inParallel({[&] { anchors = anchorsByCount(names_, tokens_.roles.size()); },
                [&] { whole_ = contentOf(names_, likeness_); }});
    groups_.resize(anchors.size());
    parallelFor(anchors.size(), [&](size_t group) { groups_[group] = candidatesOf(anchors[group]); });
    if (const Candidate* best = bestDecoding()) return Loop{best->cutting.anchor, withPrefills(best->cutting), true};
    if (const Candidate* best = bestIteration()) return Loop{best->cutting.anchor, best->cutting.segments};
    return std::nullopt;
  }

 private:
  Content contentOf(Names names, Likeness& likeness) const {
    likeness.setModel(names);
    Content content{likeness.distinctNames().size()};
    for (const NameId name : likeness.distinctNames()) content.roles.insert(tokens_.roles[name]);
    return content;
  }

  Group candidatesOf(const std::vector<Positions>& anchors) const {
    Likeness likeness(tokens_.roles.size());
    Group group;
    for (const Positions& anchor : anchors) {
      std::optional<Cutting> cutting = cutAt(names_, anchor);
      const auto isSame = [&](const Candidate& one) { return one.cutting.segments == cutting->segments; };
      if (!cutting || std::ranges::any_of(group, isSame)) continue;
      const Content content = contentOf(cutting->model.of(names_), likeness);
      group.push_back({*std::move(cutting), content});
    }
    std::ranges::stable_sort(group, {}, [](const Candidate& one) { return one.cutting.segments[0].begin; });
    return group;
  }

  bool isLoop(Candidate& candidate) {
    if (!candidate.isLoop) candidate.isLoop = judgeSegments(names_, likeness_, candidate.cutting);
    return *candidate.isLoop;
  }

  // 0 for a model that is likelier a layer, or a micro-batch.
  double shareOf(const Candidate& candidate) const {
    const Content& model = candidate.content;
    if (whole_.roles.contains(LoopRole::OptimizerStep) && !model.roles.contains(LoopRole::OptimizerStep)) return 0;
    const double share = static_cast<double>(model.distinct) / static_cast<double>(whole_.distinct);
    return share >= (model.hasSign() ? kLeastShareWithSign : kLeastShare) ? share : 0;
  }

  bool holdsHalf(const Cutting& cutting) const {
    return size_t{cutting.segments.back().end - cutting.segments[0].begin} * 2 >= names_.size();
  }

  // The loop with the fewest odd segments; null if there is none, or if none has that share.
  const Candidate* bestOf(Group& group, double leastShare) {
    const auto isEnough = [&](const Candidate& one) { return shareOf(one) > 0 && shareOf(one) >= leastShare; };
    if (std::ranges::none_of(group, isEnough)) return nullptr;
    const Candidate* best = nullptr;
    for (Candidate& one : group) {
      if (!holdsHalf(one.cutting) || !isLoop(one) || !holdsHalf(one.cutting)) continue;
      if (best == nullptr || one.oddCount() < best->oddCount()) best = &one;
      if (best->oddCount() == 0) break;
    }
    return best != nullptr && isEnough(*best) ? best : nullptr;
  }

  const Candidate* bestIteration() {
    double bestShare = 0;
    for (Group& group : groups_) {
      if (const Candidate* best = bestOf(group, bestShare)) bestShare = shareOf(*best);
    }
    const Candidate* chosen = nullptr;
    for (Group& group : groups_) {
      const Candidate* best = bestOf(group, kCloseToBestShare * bestShare);
      if (best != nullptr && (chosen == nullptr || best->oddCount() <= 1 || chosen->oddCount() > 1)) chosen = best;
    }
    return chosen;
  }

  // One prefill can hold most names and tokens, so shares tell nothing here.
  const Candidate* bestDecoding() {
    if (tokens_.trains || whole_.roles.contains(LoopRole::OptimizerStep)) return nullptr;
    const auto regularCountOf = [](const Candidate* one) {
      return std::ssize(one->cutting.segments) - one->oddCount();
    };
    std::vector<const Candidate*> loops;
    for (Group& group : groups_) {
      for (Candidate& one : group) {
        if (one.content.canDecode() && isLoop(one)) loops.push_back(&one);
      }
    }
    if (loops.empty()) return nullptr;
    const ptrdiff_t most = regularCountOf(std::ranges::max(loops, {}, regularCountOf));
    std::erase_if(loops, [&](const Candidate* one) { return regularCountOf(one) * 4 < most * 3; });
    return std::ranges::min(loops, {}, [](const Candidate* one) {
      const Cutting& cutting = one->cutting;
      const auto isScrap = [&](Segment segment) { return !segment.regular && segment.size() < cutting.period; };
      return std::tuple(std::ranges::any_of(cutting.segments, isScrap), cutting.segments[0].begin);
    });
  }

  // A prefill may lack the anchor, and so hang on the iteration before it, or have it several times.
  std::vector<Segment> withPrefills(const Cutting& cutting) {
    likeness_.setModel(cutting.model.of(names_));
    std::vector<Segment> iterations;
    if (const uint32_t first = cutting.segments[0].begin; first >= cutting.period)
      iterations.push_back({0, first, false});
    const size_t leadIn = iterations.size();
    for (Segment segment : cutting.segments) {
      if (!segment.regular && iterations.size() > leadIn && !iterations.back().regular) {
        iterations.back().end = segment.end;
        continue;
      }
      const Segment head{segment.begin, segment.begin + cutting.period};
      if (segment.size() / 2 >= cutting.period && likeness_.isLikeModel(head.of(names_))) {
        iterations.push_back(head);
        segment.begin = head.end;
      }
      iterations.push_back(segment);
    }
    return iterations;
  }

  const Tokens& tokens_;
  Names names_;
  Likeness likeness_;
  Content whole_;
  std::vector<Group> groups_;  // The lowest count first.
};

}  // namespace

std::optional<Loop> findLoop(const Tokens& tokens) { return LoopSearch(tokens).run(); }

}  // namespace opscope
