#include "model/analysis/path/speeds.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <map>

#include "model/analysis/steps/steps.h"
#include "model/base/cancellation.h"
#include "model/base/errors.h"
#include "model/derive/lineage.h"
#include "model/producers/ordering.h"

namespace opscope {
namespace {

using Target = Change::Target;

// By op.
std::vector<bool> opsNamedBy(const Profile& profile, const Change& change) {
  const RE2 expression(change.pattern, RE2::Quiet);
  const auto matches = [&](const std::string& name) { return !name.empty() && RE2::PartialMatch(name, expression); };
  std::vector<bool> named(profile.ops.size());
  for (OpId id = 0; id < named.size(); ++id) {
    const Op& op = profile.ops[id];
    if (change.target == Target::Input) {
      named[id] = op.traits.contains(Trait::InputWait);
    } else if (change.target == Target::Module) {
      named[id] = op.kind != OpKind::Annotation && (matches(op.origin().scope) || matches(op.origin().layer));
    } else {
      named[id] = matches(op.name) || matches(op.kernel) || matches(op.origin().frameworkOp);
    }
  }
  return named;
}

// By owner: the slices that are named, and all that they call or launch.
std::vector<bool> ownersUnder(const PathGraph& graph, const Change& change) {
  const Profile& profile = *graph.profile;
  const std::vector<bool> named = opsNamedBy(profile, change);
  std::vector<bool> owners(graph.ownerCount());
  if (std::ranges::count(named, true) == 0) return owners;
  Lineage lineage(profile, change.target == Target::Module ? Lineage::Route::ToForward : Lineage::Route::ToWaiter,
                  [&](const Call& call, uint32_t outer) { return named[call.op] ? 0 : outer; });
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice) {
    stopIfCancelled(slice);
    const Side side = profile.opOf(slice).side;
    const bool otherSide = change.target == (side == Side::Host ? Target::Kernel : Target::Input);
    owners[slice] = !otherSide && lineage.of(slice) != Lineage::kNone;
  }
  return owners;
}

bool isOfKind(const Profile& profile, const Op& op, const Change& change) {
  if (change.target == Target::Launch) return isLaunchCall(op);
  if (change.target == Target::Device) return op.side == Side::Device;
  const bool onCpu = !profile.sections.contains(Section::DeviceOps);
  if (change.target == Target::Class)
    return op.opClass == change.opClass &&
           (op.side == Side::Device || (onCpu && (op.kind == OpKind::Operator || op.opClass != OpClass::Other)));
  return op.side == Side::Host && !(onCpu && op.traits.contains(Trait::Collective));
}

std::vector<bool> ownersOf(const PathGraph& graph, const Change& change) {
  if (!change.pattern.empty() || change.target == Target::Input) return ownersUnder(graph, change);
  const Profile& profile = *graph.profile;
  std::vector<bool> ops(profile.ops.size());
  for (OpId op = 0; op < ops.size(); ++op) ops[op] = isOfKind(profile, profile.ops[op], change);
  std::vector<bool> owners(graph.ownerCount(), change.target == Target::Host);
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice) owners[slice] = ops[profile.slices.op[slice]];
  return owners;
}

// What brings each op of one rank to the median of its totals on the other ranks.
class MedianShares {
 public:
  MedianShares(const PathGraph& graph, int64_t rank) : graph_(graph), rank_(rank) {
    graph.forEachLength([&](OwnerId owner, PathKind kind, Ticks length) {
      const std::optional<int64_t> own = graph.rankOf(owner);
      if (own && isWork(kind) && kind != PathKind::Comm) totals_[*own][keyOf(owner)] += static_cast<double>(length);
    });
  }

  bool hasOthers() const { return totals_.size() > 1 && totals_.contains(rank_); }

  // Nothing for an owner that stays as it is.
  std::optional<double> of(OwnerId owner) {
    if (graph_.rankOf(owner) != rank_) return std::nullopt;
    const auto [share, isNew] = shares_.try_emplace(keyOf(owner));
    if (isNew) share->second = shareOf(share->first);
    return share->second;
  }

 private:
  static constexpr OpId kBetweenOps = UINT32_MAX;

  OpId keyOf(OwnerId owner) const {
    const Profile& profile = *graph_.profile;
    return graph_.isSlice(owner) && profile.opOf(owner).kind != OpKind::Step
               ? profile.identityOf(profile.slices.op[owner])
               : kBetweenOps;
  }

  std::optional<double> shareOf(OpId key) {
    std::vector<double> others;
    for (auto& [rank, totals] : totals_) {
      if (rank != rank_) others.push_back(totals[key]);
    }
    const double own = totals_[rank_][key];
    const double median = medianOf(others);
    // The others do a kernel's work too, with one of another name.
    const bool isOwnKernel = median == 0 && key != kBetweenOps && graph_.profile->ops[key].side == Side::Device;
    return own > 0 && !isOwnKernel ? std::optional(median / own) : std::nullopt;
  }

  const PathGraph& graph_;
  int64_t rank_;
  std::map<int64_t, absl::flat_hash_map<OpId, double>> totals_;
  absl::flat_hash_map<OpId, std::optional<double>> shares_;
};

Match matchOf(const PathGraph& graph, const Change& change, std::vector<bool> owners) {
  Match match{change};
  const bool ofSyncs = change.target == Target::Sync;
  const std::vector<bool> all = owners;
  graph.forEachLength([&](OwnerId owner, PathKind kind, Ticks length) {
    if (!all[owner] || !(ofSyncs ? kind == PathKind::Sync : isWork(kind))) return;
    const bool isFirst = owners[owner] && graph.isSlice(owner);
    owners[owner] = false;
    match.slices += isFirst ? 1 : 0;
    match.ns += graph.profile->clock.toNs(ofSyncs ? (isFirst ? graph.profile->slices.length[owner] : 0)
                                                  : std::max<Ticks>(length, 0));
    match.onHost = match.onHost || isHostWork(kind);
    match.communicates = match.communicates || kind == PathKind::Comm;
  });
  return match;
}

const char* adviceFor(Target target) {
  if (target == Target::Sync)
    return "It must name a call that waits for the device, or an op around one, such as aten::item.";
  if (target == Target::Module)
    return "`opscope ops --by module` lists the modules. PyTorch records them with with_stack=True.";
  return "`opscope ops` lists the names and classes. Letter case counts.";
}

}  // namespace

absl::StatusOr<Match> Speeds::apply(const Change& change) {
  std::vector<bool> owners(shares_.size());
  if (change.target == Target::Rank) {
    MedianShares shares(graph_, change.rank);
    if (!shares.hasOthers())
      return errorWithAdvice(fmt::format("{} needs rank {} and at least one other", spellingOf(change), change.rank),
                             "Give the traces of all the job's ranks.");
    for (OwnerId owner = 0; owner < owners.size(); ++owner) {
      const std::optional<double> share = shares.of(owner);
      owners[owner] = share.has_value();
      shares_[owner] *= static_cast<float>(share.value_or(1));
    }
  } else {
    constexpr float kMostShare = 1e12F;  // Finite, so that it can still be multiplied by 0.
    owners = ownersOf(graph_, change);
    for (OwnerId owner = 0; owner < owners.size(); ++owner) {
      if (!owners[owner]) continue;
      if (change.hasFactor()) shares_[owner] = std::min(shares_[owner] / static_cast<float>(change.factor), kMostShare);
      if (!change.hasFactor()) unsynced_[owner] = true;
    }
  }
  const Match match = matchOf(graph_, change, std::move(owners));
  if (match.slices == 0) return errorWithAdvice(spellingOf(change) + " matches nothing", adviceFor(change.target));
  return match;
}

}  // namespace opscope
