#include "model/derive/lineage.h"

#include <utility>

#include "model/derive/hand_offs.h"

namespace opscope {
namespace {

Owners::Detour detourOf(const Profile& profile, Lineage::Route route) {
  if (route == Lineage::Route::ToForward && !profile.gradients.empty())
    return [&profile](SliceId slice) { return forwardOpOf(profile, slice); };
  std::vector<HandOff> handOffs = route == Lineage::Route::ToWaiter ? handOffsOf(profile) : std::vector<HandOff>();
  if (handOffs.empty()) return {};
  return [&profile, handOffs = std::move(handOffs)](SliceId slice) {
    const bool isRoot = profile.slices.parent[slice] == kNoSlice && profile.opOf(slice).side == Side::Host;
    const HandOff* handOff = isRoot ? handOffOf(profile, handOffs, slice) : nullptr;
    return handOff == nullptr ? kNoSlice : handOff->within;
  };
}

}  // namespace

Lineage::Lineage(const Profile& profile, Route route, Rule rule)
    : profile_(profile),
      route_(route),
      rule_(std::move(rule)),
      owners_(
          profile, [this](SliceId slice, uint32_t ofCaller) { return ofSlice(slice, ofCaller); },
          detourOf(profile, route)) {}

uint32_t Lineage::ofSlice(SliceId slice, uint32_t ofCaller) {
  if (!profile_.replayed.empty() && profile_.opOf(slice).side == Side::Device) {
    for (const ReplayedWork& work : profile_.replayed.of(slice)) ofCaller = ofCaptured(work.call, ofCaller);
  }
  const SliceColumns& slices = profile_.slices;
  return rule_({.slice = slice, .op = slices.op[slice], .shape = slices.shape.empty() ? 0 : slices.shape[slice]},
               ofCaller);
}

uint32_t Lineage::ofCaptured(CapturedId call, uint32_t ofLaunch) {
  const std::vector<CapturedCall>& calls = profile_.capturedCalls;
  known_.resize(calls.size());
  while (call != kNotCaptured && known_[call].ofLaunch != ofLaunch) {
    chain_.push_back(call);
    call = route_ == Route::ToForward && calls[call].forward != kNotCaptured ? calls[call].forward : calls[call].parent;
  }
  uint32_t owner = call == kNotCaptured ? ofLaunch : known_[call].owner;
  for (; !chain_.empty(); chain_.pop_back()) {
    const CapturedId id = chain_.back();
    owner = rule_({.captured = id, .op = calls[id].op, .shape = calls[id].shape}, owner);
    known_[id] = {ofLaunch, owner};
  }
  return owner;
}

SliceId forwardOpOf(const Profile& profile, SliceId slice) {
  if (!profile.opOf(slice).traits.contains(Trait::BackwardNode)) return kNoSlice;
  const std::span<const Edge> edges = profile.gradients.into(slice);
  return edges.empty() ? kNoSlice : edges[0].from;
}

bool isRecomputation(const Profile& profile, const Call& call) {
  return call.slice != kNoSlice ? !profile.recomputations.of(call.slice).empty()
                                : profile.capturedCalls[call.captured].recomputed;
}

}  // namespace opscope
