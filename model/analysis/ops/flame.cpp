#include "model/analysis/ops/flame.h"

#include <algorithm>

#include "model/analysis/ops/grouping.h"
#include "model/derive/lineage.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Basis = FlameRequest::Basis;

// Paths of names with the self time at their ends.
class Trie {
 public:
  uint32_t under(uint32_t parent, OpId op) { return find(byOp_, std::pair(parent, op), parent, {.op = op}); }
  uint32_t under(uint32_t parent, std::string_view scope) {
    return find(byScope_, std::pair(parent, std::string(scope)), parent, {.scope = std::string(scope)});
  }
  uint32_t under(uint32_t parent, const FlameNode& like) {
    const uint32_t node = like.op ? under(parent, *like.op) : under(parent, like.scope);
    nodes[node].layers = like.layers;
    return node;
  }

  std::vector<FlameNode> nodes{1};

 private:
  template <typename Key>
  uint32_t find(absl::flat_hash_map<Key, uint32_t>& known, Key key, uint32_t parent, FlameNode node) {
    const auto [entry, isNew] = known.try_emplace(std::move(key), static_cast<uint32_t>(nodes.size()));
    if (isNew) {
      node.parent = parent;
      node.depth = nodes[parent].depth + 1;
      nodes.push_back(std::move(node));
    }
    return entry->second;
  }

  absl::flat_hash_map<std::pair<uint32_t, OpId>, uint32_t> byOp_;
  absl::flat_hash_map<std::pair<uint32_t, std::string>, uint32_t> byScope_;
};

class TopDown {
 public:
  TopDown(const Profile& profile, const FlameRequest& request)
      : profile_(profile),
        request_(request),
        known_(profile.ops.size(), kUnknown),
        calls_(profile, routeOf(request),
               [this](const Call& call, uint32_t outer) { return nodeOfCall(call.op, outer); }) {}

  Trie build(const Scope& scope) && {
    const ScopedSlices scoped(profile_, scope.unfiltered());
    scoped.forEach([&](SliceId slice) {
      const OpId op = profile_.slices.op[slice];
      if (profile_.ops[op].section != request_.section) return;
      const uint32_t node = request_.basis == Basis::Scopes ? nodeInScope(op) : leafOf(slice);
      trie_.nodes[node].selfNs += profile_.clock.toNs(scoped.selfOf(slice));
    });
    std::vector<uint32_t> placed;
    for (const Aggregate& one : profile_.aggregates) {
      const uint32_t node = request_.basis == Basis::Scopes
                                ? nodeInScope(one.op)
                                : trie_.under(one.parent ? placed[*one.parent] : 0, profile_.identityOf(one.op));
      placed.push_back(node);
      if (scoped.includesAggregates() && profile_.ops[one.op].section == request_.section)
        trie_.nodes[node].selfNs += profile_.clock.toNs(one.self);
    }
    return std::move(trie_);
  }

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  // A layer's backward pass lies under the layer. The host's own stacks are shown as they ran.
  static Lineage::Route routeOf(const FlameRequest& request) {
    return request.section == Section::DeviceOps || request.basis == Basis::Modules ? Lineage::Route::ToForward
                                                                                    : Lineage::Route::Callers;
  }

  uint32_t nodeOfCall(OpId id, uint32_t ofCaller) {
    const uint32_t outer = ofCaller == Lineage::kNone ? 0 : ofCaller;
    const Op& op = profile_.ops[id];
    // Steps are passed over, or each would make a tree of its own.
    if (op.section == Section::Unlisted || (request_.basis == Basis::Modules && !op.isModule())) return outer;
    const std::optional<OpId> above = trie_.nodes[outer].op;
    if (request_.foldLibraries && op.isLibraryFrame() && above && profile_.ops[*above].isLibraryFrame()) return outer;
    if (!request_.foldLayers || op.origin().layer.empty()) return trie_.under(outer, profile_.identityOf(id));
    const uint32_t node = trie_.under(outer, afterLast(op.origin().layer, "/"));
    trie_.nodes[node].layers = op.origin().layers;
    return node;
  }

  uint32_t leafOf(SliceId slice) {
    if (!profile_.backlog.of(slice).empty())
      return trie_.under(trie_.under(0, idOf(Unowned::BeforeRecording)),
                         profile_.identityOf(profile_.slices.op[slice]));
    const uint32_t node = calls_.of(slice);
    const bool passedOver = request_.basis == Basis::Modules && profile_.opOf(slice).kind != OpKind::Frame;
    return passedOver ? trie_.under(node, profile_.identityOf(profile_.slices.op[slice])) : node;
  }

  uint32_t nodeInScope(OpId op) {
    if (known_[op] != kUnknown) return known_[op];
    uint32_t node = 0;
    if (profile_.ops[op].kind != OpKind::Annotation && profile_.ops[op].kind != OpKind::Frame) {
      for (const std::string_view part : split(profile_.ops[op].origin().scope, '/')) node = trie_.under(node, part);
    }
    return known_[op] = trie_.under(node, profile_.identityOf(op));
  }

  const Profile& profile_;
  const FlameRequest& request_;
  std::vector<uint32_t> known_;  // The node of each op.
  Lineage calls_;                // And of each slice.
  Trie trie_;
};

Trie inverted(const Trie& topDown) {
  constexpr int kMostCallers = 256;  // Or deep recursion would cost its square.
  Trie bottomUp;
  for (uint32_t leaf = 1; leaf < topDown.nodes.size(); ++leaf) {
    if (topDown.nodes[leaf].selfNs == 0) continue;
    uint32_t node = 0;
    int depth = 0;
    for (uint32_t at = leaf; at != 0 && depth++ <= kMostCallers; at = topDown.nodes[at].parent)
      node = bottomUp.under(node, topDown.nodes[at]);
    bottomUp.nodes[node].selfNs += topDown.nodes[leaf].selfNs;
  }
  return bottomUp;
}

void sumUp(const Profile& profile, std::vector<FlameNode>& nodes) {
  std::vector<std::array<double, kOpClasses.size()>> byClass(nodes.size());
  for (size_t index = nodes.size(); index-- > 0;) {
    FlameNode& node = nodes[index];
    node.totalNs += node.selfNs;
    if (node.op) byClass[index][static_cast<size_t>(profile.ops[*node.op].opClass)] += node.selfNs;
    const auto most = std::ranges::max_element(byClass[index]);
    if (node.op || *most > 0)
      node.opClass =
          node.op ? profile.ops[*node.op].opClass : kOpClasses[static_cast<size_t>(most - byClass[index].begin())];
    if (index == 0 || node.totalNs == 0) continue;
    nodes[node.parent].totalNs += node.totalNs;
    nodes[node.parent].children.push_back(static_cast<uint32_t>(index));
    std::ranges::transform(byClass[index], byClass[node.parent], byClass[node.parent].begin(), std::plus());
  }
  for (FlameNode& node : nodes) {
    std::ranges::sort(node.children, {}, [&](uint32_t child) { return std::pair(-nodes[child].totalNs, child); });
    double start = node.startNs;
    for (const uint32_t child : node.children)
      nodes[child].startNs = std::exchange(start, start + nodes[child].totalNs);
  }
}

void markMatches(const Profile& profile, const Query& filter, FlameTree& tree) {
  std::vector<uint8_t> lit(tree.nodes.size());
  for (size_t index = 1; index < tree.nodes.size(); ++index) {
    FlameNode& node = tree.nodes[index];
    node.matches = filter.matches(node.op ? profile.ops[*node.op] : Op{.name = node.scope, .opClass = node.opClass});
    lit[index] = node.matches || lit[node.parent] != 0 ? 1 : 0;
    if (lit[index] != 0) tree.matchingNs += node.selfNs;
  }
}

}  // namespace

std::vector<Basis> flameBasesOf(const Profile& profile, Section section) {
  const bool tree =
      std::ranges::any_of(profile.aggregates, [](const Aggregate& one) { return one.parent.has_value(); });
  const bool scoped = !tree && std::ranges::any_of(profile.ops, [&](const Op& op) {
    return op.section == section && (op.kind == OpKind::Operator || op.kind == OpKind::Kernel) &&
           !op.origin().scope.empty();
  });
  if (!scoped)
    return isUseful(GroupBy::Module, profile) ? std::vector{Basis::Calls, Basis::Modules} : std::vector{Basis::Calls};
  return profile.slices.size() > 0 ? std::vector{Basis::Scopes, Basis::Calls} : std::vector{Basis::Scopes};
}

FlameTree flameTree(const Profile& profile, const Scope& scope, const FlameRequest& request) {
  Trie trie = TopDown(profile, request).build(scope);
  FlameTree tree{request, request.bottomUp ? inverted(trie).nodes : std::move(trie.nodes)};
  sumUp(profile, tree.nodes);
  if (!scope.filter.empty()) markMatches(profile, scope.filter, tree);
  return tree;
}

std::vector<uint32_t> heaviestUnder(const FlameTree& tree, uint32_t top, size_t most) {
  std::vector<uint32_t> found = {top};
  for (size_t next = 0; next < found.size(); ++next)
    std::ranges::copy(tree.nodes[found[next]].children, std::back_inserter(found));
  std::erase_if(found, [&](uint32_t node) { return tree.nodes[node].selfNs == 0; });
  most = std::min(most, found.size());
  std::ranges::partial_sort(found, found.begin() + static_cast<ptrdiff_t>(most), {},
                            [&](uint32_t node) { return std::pair(-tree.nodes[node].selfNs, node); });
  found.resize(most);
  return found;
}

}  // namespace opscope
