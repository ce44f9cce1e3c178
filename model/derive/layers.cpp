#include "model/derive/layers.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "model/derive/owners.h"
#include "model/producers/pytorch/ops.h"

namespace opscope {
namespace {

// So many alike children of a module are layers. Fewer are its parts, such as the projections of attention.
constexpr size_t kLeastLayers = 4;
constexpr size_t kLeastLayersWithoutChildren = 10;
// Deeper modules share the path of their caller, so that paths do not grow with the square of the depth.
constexpr size_t kMostDepth = 64;

class ModuleTree {
 public:
  explicit ModuleTree(const Profile& profile) : instances_(1), instanceOfOp_(profile.ops.size(), kRoot) {
    absl::flat_hash_map<std::string_view, size_t> byName;
    for (OpId op = 0; op < profile.ops.size(); ++op) {
      if (!profile.ops[op].isModule()) continue;
      const std::string& name = profile.ops[op].origin().scope;
      const auto [entry, isNew] = byName.try_emplace(name, instances_.size());
      if (isNew) instances_.push_back({.className = std::string(pytorch::classOfModule(name))});
      instanceOfOp_[op] = entry->second;
    }
    if (instances_.size() == 1) return;
    addCalls(profile);
    numberStructures();
    namePaths();
  }

  void describe(std::vector<Op>& ops) const {
    absl::flat_hash_map<std::string_view, int64_t> counts;
    for (const Instance& instance : instances_) ++counts[instance.path];
    for (OpId op = 0; op < ops.size(); ++op) {
      const std::string& path = instances_[instanceOfOp_[op]].path;
      if (path.empty()) continue;
      OpOrigin& origin = ops[op].changeOrigin();
      origin.layer = path;
      origin.layers = counts[path];
    }
  }

 private:
  static constexpr size_t kRoot = 0;

  struct Instance {
    std::string className;
    std::optional<size_t> firstCaller;
    std::vector<size_t> children;  // In order of their first call.
    size_t structure = 0;
    size_t depth = 0;
    std::string path;
  };

  void addCalls(const Profile& profile) {
    const SliceColumns& slices = profile.slices;
    std::vector<SliceId> calls;
    for (SliceId slice = 0; slice < slices.size(); ++slice) {
      if (instanceOfOp_[slices.op[slice]] != kRoot) calls.push_back(slice);
    }
    std::ranges::stable_sort(calls, {}, [&](SliceId slice) { return slices.start[slice]; });
    Owners modules(profile, [&](SliceId slice, SliceId outer) {
      return instanceOfOp_[slices.op[slice]] != kRoot ? slice : outer;
    });
    absl::flat_hash_set<std::pair<size_t, size_t>> known;
    for (const SliceId call : calls) {
      const SliceId outer = modules.of(slices.parent[call]);
      const size_t parent = outer == kNoSlice ? kRoot : instanceOfOp_[slices.op[outer]];
      const size_t child = instanceOfOp_[slices.op[call]];
      const bool isFirst = !instances_[child].firstCaller;
      if (isFirst) {
        instances_[child].firstCaller = parent;
        byFirstCall_.push_back(child);
      }
      // A layer that is recomputed is called again from nowhere, and is no second model.
      if ((isFirst || parent != kRoot) && parent != child && known.emplace(parent, child).second)
        instances_[parent].children.push_back(child);
    }
  }

  // Children first. One that calls back into its caller sees that as 0.
  void numberStructures() {
    std::map<std::pair<std::string, std::vector<size_t>>, size_t> numbers;
    std::vector<bool> entered(instances_.size());
    for (std::vector<std::pair<size_t, size_t>> stack = {{kRoot, 0}}; !stack.empty();) {
      Instance& instance = instances_[stack.back().first];
      if (const size_t next = stack.back().second++; next < instance.children.size()) {
        const size_t child = instance.children[next];
        if (!entered[child]) stack.emplace_back(child, 0);
        entered[child] = true;
        continue;
      }
      std::vector<size_t> inner(instance.children.size());
      std::ranges::transform(instance.children, inner.begin(),
                             [&](size_t child) { return instances_[child].structure; });
      instance.structure =
          numbers.try_emplace({instance.className, std::move(inner)}, numbers.size() + 1).first->second;
      stack.pop_back();
    }
  }

  void namePaths() {
    nameChildrenOf(kRoot);
    for (const size_t instance : byFirstCall_) nameChildrenOf(instance);
  }

  void nameChildrenOf(size_t id) {
    const Instance& parent = instances_[id];
    absl::flat_hash_map<size_t, size_t> alike;
    for (const size_t child : parent.children) ++alike[instances_[child].structure];

    absl::flat_hash_map<std::string_view, size_t> groupsOfClass;
    absl::flat_hash_map<size_t, size_t> groupOfLayers;
    std::vector<size_t> groups;  // Each child's, counted within its class.
    for (const size_t index : parent.children) {
      const Instance& child = instances_[index];
      size_t& count = groupsOfClass[child.className];
      const bool folds =
          alike[child.structure] >= (child.children.empty() ? kLeastLayersWithoutChildren : kLeastLayers);
      groups.push_back(folds ? groupOfLayers.try_emplace(child.structure, count).first->second : count);
      count = std::max(count, groups.back() + 1);
    }

    for (size_t place = 0; place < groups.size(); ++place) {
      Instance& child = instances_[parent.children[place]];
      if (child.firstCaller != id) continue;
      child.depth = parent.depth + 1;
      child.path = parent.path;
      if (child.depth > kMostDepth) continue;
      child.path += (id == kRoot ? "" : "/") + child.className;
      if (groupsOfClass[child.className] > 1) child.path += fmt::format("#{}", groups[place]);
    }
  }

  std::vector<Instance> instances_;
  std::vector<size_t> instanceOfOp_;
  std::vector<size_t> byFirstCall_;
};

}  // namespace

void foldLayers(Profile& profile) { ModuleTree(profile).describe(profile.ops); }

}  // namespace opscope
