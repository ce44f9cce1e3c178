#include "model/analysis/memory/byte_tree.h"

#include <algorithm>

#include "model/base/saturating.h"

namespace opscope {
namespace {

class TreeMaker {
 public:
  explicit TreeMaker(const Heap& heap) : heap_(heap) {}

  // The largest come first.
  void add(const MemoryOwner& owner) {
    const StackId stack = heap_.allocations[owner.largest].stack;
    std::vector<std::string> names;
    for (const Stacks::Frame* frame : heap_.stacks->framesOf(stack)) {
      if (!frame->inLibrary) names.push_back(frame->name);
    }
    const Stacks::Node& leaf = heap_.stacks->nodes[stack];
    if (names.empty())
      names = {ownerTitleOf(heap_.owners, heap_.stacks->names[leaf.site != 0 ? leaf.site : leaf.module])};
    uint32_t node = 0;
    count(node, owner);
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
      const auto [child, isNew] = index_.try_emplace({node, *name}, static_cast<uint32_t>(nodes_.size()));
      if (isNew) {
        nodes_.push_back({.name = *name, .depth = nodes_[node].depth + 1, .largest = owner.largest});
        children_.emplace_back();
        children_[node].push_back(child->second);
      }
      count(node = child->second, owner);
    }
  }

  std::vector<ByteNode> finish() && {
    std::vector<uint32_t> kept = {0};
    for (size_t next = 0; next < kept.size(); ++next) {
      std::vector<uint32_t>& children = children_[kept[next]];
      std::ranges::stable_sort(children, std::greater(), [&](uint32_t child) { return nodes_[child].bytes; });
      for (int64_t start = nodes_[kept[next]].start; const uint32_t child : children) {
        nodes_[child].start = std::exchange(start, saturatingSum(start, nodes_[child].bytes));
        if (nodes_[child].bytes >= nodes_[0].bytes / 1000) kept.push_back(child);
      }
    }
    std::vector<ByteNode> tree(kept.size());
    std::ranges::transform(kept, tree.begin(), [&](uint32_t node) { return std::move(nodes_[node]); });
    return tree;
  }

 private:
  void count(uint32_t node, const MemoryOwner& owner) {
    nodes_[node].bytes = saturatingSum(nodes_[node].bytes, owner.bytes);
    nodes_[node].count += owner.count;
  }

  const Heap& heap_;
  std::vector<ByteNode> nodes_ = {{"All that is alive"}};
  std::vector<std::vector<uint32_t>> children_ = {{}};
  absl::flat_hash_map<std::pair<uint32_t, std::string>, uint32_t> index_;
};

}  // namespace

std::vector<ByteNode> byteTreeOf(const Heap& heap, const HeapState& state) {
  TreeMaker maker(heap);
  for (const MemoryOwner& owner : ownersOf(heap, state, OwnerBy::Stack)) maker.add(owner);
  std::vector<ByteNode> tree = std::move(maker).finish();
  if (!state.alive.empty()) tree[0].largest = state.alive[0];
  return tree;
}

}  // namespace opscope
