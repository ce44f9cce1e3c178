#include "model/derive/graphs/captures.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "model/derive/health/runtime_calls.h"
#include "model/derive/lineage.h"
#include "model/producers/calls.h"
#include "model/producers/pytorch/ops.h"
#include "model/producers/serving.h"

namespace opscope {
namespace {

class CaptureFinder {
 public:
  CaptureFinder(Profile& profile, std::vector<CallRole> roles)
      : profile_(profile),
        roles_(std::move(roles)),
        kinds_(profile.ops.size()),
        operators_(nearestOfKind(profile, OpKind::Operator)),
        ranges_(profile, [&profile](SliceId slice, SliceId outer) {
          return capturedBatchSizeOf(profile.opOf(slice)) > 0 ? slice : outer;
        }) {
    std::ranges::transform(profile.ops, kinds_.begin(), workKindOfCall);
  }

  void run() && {
    int open = 0;
    GroupId process = 0;
    SliceId begin = kNoSlice;
    std::vector<SliceId> launches;
    for (const auto& [group, start, slice] : callsInOrder()) {
      if (std::exchange(process, group) != group) open = 0;
      const CallRole role = roles_[profile_.slices.op[slice]];
      if (role == CallRole::BeginGraphCapture) {
        if (open++ > 0) continue;
        begin = slice;
        launches.clear();
      } else if (role != CallRole::EndGraphCapture) {
        if (open > 0) launches.push_back(slice);
      } else if (open > 0) {
        --open;
        if (open == 0 && !launches.empty()) addGraph(begin, slice, launches);
      }
    }
    for (const auto& [range, graphs] : graphsByRange_) {
      for (uint32_t piece = 0; const size_t graph : graphs) {
        profile_.capturedGraphs[graph].piece = piece++;
        profile_.capturedGraphs[graph].pieces = static_cast<uint32_t>(graphs.size());
      }
    }
  }

 private:
  // The ends of captures, and the launches that ran nothing, by process. A runtime's call holds its driver's.
  std::vector<std::tuple<GroupId, Ticks, SliceId>> callsInOrder() const {
    const SliceColumns& slices = profile_.slices;
    const std::vector<bool> answered = answeredCalls(profile_);
    std::vector<std::tuple<GroupId, Ticks, SliceId>> calls;
    for (SliceId slice = 0; slice < slices.size(); ++slice) {
      const OpId op = slices.op[slice];
      const bool wanted = kinds_[op]
                              ? !answered[slice]
                              : roles_[op] == CallRole::BeginGraphCapture || roles_[op] == CallRole::EndGraphCapture;
      if (wanted && (slices.parent[slice] == kNoSlice || profile_.opOf(slices.parent[slice]).kind != OpKind::Runtime))
        calls.emplace_back(profile_.groupOf(slice), slices.start[slice], slice);
    }
    std::ranges::sort(calls);
    return calls;
  }

  uint64_t kernelOf(SliceId launch) {
    if (const auto named = profile_.namedLaunches.of(launch); !named.empty()) return named[0].kernel;
    const SliceId owner = operators_.of(launch);
    return owner != kNoSlice && pytorch::isNamedAsItsKernel(profile_.opOf(owner))
               ? keyOfKernel(profile_.opOf(owner).name)
               : 0;
  }

  void addGraph(SliceId begin, SliceId end, std::span<const SliceId> launches) {
    CapturedGraph graph{.end = profile_.slices.end(end)};
    kept_.clear();
    for (const SliceId launch : launches)
      graph.launches.push_back(
          {keep(launch, profile_.slices.start[begin]), *kinds_[profile_.slices.op[launch]], kernelOf(launch)});
    if (const SliceId range = ranges_.of(begin); range != kNoSlice) {
      graph.batchSize = capturedBatchSizeOf(profile_.opOf(range));
      graphsByRange_[range].push_back(profile_.capturedGraphs.size());
    }
    profile_.capturedGraphs.push_back(std::move(graph));
  }

  CapturedId keptAs(SliceId slice) const {
    const auto found = kept_.find(slice);
    return found == kept_.end() ? kNotCaptured : found->second;
  }

  // With those of its callers and their forward ops that began after `since`.
  CapturedId keep(SliceId launch, Ticks since) {
    const SliceColumns& slices = profile_.slices;
    const auto isMissing = [&](SliceId slice) {
      return slice != kNoSlice && slices.start[slice] > since && !kept_.contains(slice);
    };
    for (std::vector<SliceId> open = {launch}; !open.empty();) {
      const SliceId slice = open.back();
      const SliceId forward = forwardOpOf(profile_, slice);
      if (isMissing(slices.parent[slice]) || isMissing(forward)) {
        open.push_back(isMissing(forward) ? forward : slices.parent[slice]);
        continue;
      }
      CapturedCall call{.op = slices.op[slice],
                        .shape = slices.shape.empty() ? 0 : slices.shape[slice],
                        .parent = keptAs(slices.parent[slice]),
                        .forward = keptAs(forward),
                        .recomputed = !profile_.recomputations.of(slice).empty()};
      // The shapes say nothing of the lengths of the sequences that attention sees at a replay.
      for (const Estimate& estimate : profile_.estimates.of(slice)) {
        if (profile_.opOf(slice).opClass != OpClass::Attention) call.cost = estimate.cost;
      }
      kept_[slice] = static_cast<CapturedId>(profile_.capturedCalls.size());
      profile_.capturedCalls.push_back(call);
      open.pop_back();
    }
    return kept_[launch];
  }

  Profile& profile_;
  std::vector<CallRole> roles_;  // By op.
  std::vector<std::optional<WorkKind>> kinds_;
  Owners operators_;
  Owners ranges_;
  absl::flat_hash_map<SliceId, CapturedId> kept_;
  std::map<SliceId, std::vector<size_t>> graphsByRange_;
};

// Adds another file's ops to a profile, once each.
class OpAdopter {
 public:
  explicit OpAdopter(Profile& profile) : profile_(profile) {
    std::vector<bool> ran(profile.ops.size());
    for (const OpId op : profile.slices.op) ran[op] = true;
    for (OpId id = 0; id < profile.ops.size(); ++id) {
      known_.try_emplace(keyOf(profile.ops[id]), id);
      if (ran[id] && profile.ops[id].isModule()) ownModules_.insert(profile.ops[id].name);
    }
  }

  OpId adopt(Op op) {
    // Each file numbers its modules afresh, so one name is likely two modules.
    if (op.isModule() && ownModules_.contains(op.name)) {
      op.name += " (capture)";
      op.changeOrigin().scope += " (capture)";
    }
    op.sameAs.reset();
    const auto [entry, isNew] = known_.try_emplace(keyOf(op), static_cast<OpId>(profile_.ops.size()));
    if (isNew) profile_.ops.push_back(std::move(op));
    return entry->second;
  }

 private:
  using Key = std::tuple<std::string, std::string, std::string, std::string, std::string>;
  static Key keyOf(const Op& op) {
    return {op.name, op.category, op.origin().layer, op.origin().kernelFile, op.origin().sourceStack};
  }

  Profile& profile_;
  absl::flat_hash_map<Key, OpId> known_;
  absl::flat_hash_set<std::string> ownModules_;
};

}  // namespace

void findCaptures(Profile& profile) {
  std::vector<CallRole> roles(profile.ops.size());
  std::ranges::transform(profile.ops, roles.begin(), callRoleOf);
  if (std::ranges::count(roles, CallRole::BeginGraphCapture) > 0) CaptureFinder(profile, std::move(roles)).run();
  profile.namedLaunches = {};
}

void adoptCaptures(Profile& profile, const Profile& other) {
  if (other.capturedGraphs.empty()) return;
  OpAdopter adopter(profile);
  std::vector<std::optional<OpId>> ops(other.ops.size());
  const auto first = static_cast<CapturedId>(profile.capturedCalls.size());
  for (const CapturedCall& call : other.capturedCalls) {
    if (!ops[call.op]) ops[call.op] = adopter.adopt(other.ops[call.op]);
    profile.capturedCalls.push_back(call.moved(first, *ops[call.op], profile.shapes.intern(other.shapes[call.shape])));
  }
  for (CapturedGraph graph : other.capturedGraphs) {
    graph.end = 0;
    for (CapturedGraph::Launch& launch : graph.launches) launch.call += first;
    profile.capturedGraphs.push_back(std::move(graph));
  }
}

}  // namespace opscope
