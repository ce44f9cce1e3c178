#include "model/analysis/ops/attribution.h"

#include <array>

#include "model/producers/calls.h"

namespace opscope {
namespace {

constexpr uint32_t kNone = Lineage::kNone;
constexpr uint32_t kInsideNode = 0x100;  // Added to a pass.

bool hasShapes(GroupBy by) { return by == GroupBy::Shape || by == GroupBy::OperatorShape; }

// A compiled op's origin is whole: the loop around it does not lend it a source line.
bool isCompiled(const Op& op) { return !op.origin().program.empty(); }

Lineage::Route routeOf(GroupBy by) {
  if (by == GroupBy::Module || by == GroupBy::Layer || by == GroupBy::Source) return Lineage::Route::ToForward;
  return by == GroupBy::Annotation ? Lineage::Route::ToWaiter : Lineage::Route::Callers;
}

}  // namespace

EnumNames<Unowned> namesOf(Unowned /*any*/) {
  using enum Unowned;
  static constexpr auto kNames = std::to_array<EnumName<Unowned>>({
      {NotRecorded, "(not recorded)",
       "The file names no such owner among its callers. PyTorch records modules and lines with with_stack=True."},
      {BeforeRecording, "(before the recording)",
       "It was launched before the recording began, and belongs to no step."},
      {GraphReplay, "(graph replay)",
       "A graph replayed it, and no capture of that graph names an owner. Record the capture too, into a folder "
       "capture_traces beside this file."},
      {GradientSync, "(gradient sync)",
       "It gathers or exchanges gradients. A bucket spans many modules, so none is blamed."},
  });
  return kNames;
}

Attribution::Attribution(const Profile& profile, GroupBy by)
    : profile_(profile),
      by_(by),
      claims_(isAttribution(by) ? profile.ops.size() : 0),
      lineage_(profile, routeOf(by),
               [this](const Call& call, uint32_t outer) {
                 return by_ == GroupBy::Pass ? inheritPass(call, outer) : inherit(call, outer);
               }),
      reasons_(profile, [&profile](SliceId slice, SliceId outer) {
        return profile.opOf(slice).traits.contains(Trait::GradientSync) ? slice : outer;
      }) {
  for (OpId op = 0; op < claims_.size(); ++op) claims_[op] = claimOf(profile.ops[op]);
}

std::string_view Attribution::labelOf(const Op& op) const {
  const OpOrigin& origin = op.origin();
  switch (by_) {
    case GroupBy::Source:
      return origin.source;
    case GroupBy::Shape:
    case GroupBy::OperatorShape:
    case GroupBy::Operator:
      if (!origin.frameworkOp.empty()) return origin.frameworkOp;
      return op.kind == OpKind::Operator || !op.kernel.empty() ? op.name : std::string_view();
    case GroupBy::Annotation:
      return op.kind == OpKind::Annotation && op.side == Side::Host ? op.name : std::string_view();
    case GroupBy::Layer:
      if (!origin.layer.empty()) return origin.layer;
      [[fallthrough]];
    case GroupBy::Module:
      return op.kind != OpKind::Annotation ? origin.scope : std::string_view();
    case GroupBy::Pass:
      return op.pass != Pass::None ? idOf(op.pass) : std::string_view();
    default:
      return origin.scope;
  }
}

Attribution::Claim Attribution::claimOf(const Op& op) const {
  if (isCompiled(op)) return Claim::Strong;
  if (labelOf(op).empty()) return Claim::None;
  const bool weak =
      (by_ == GroupBy::Pass && op.pass == Pass::Forward) || (by_ == GroupBy::Source && op.origin().inLibrary);
  return weak ? Claim::Weak : Claim::Strong;
}

uint32_t Attribution::inherit(const Call& call, uint32_t outer) {
  const Claim claim = claims_[call.op];
  if (claim == Claim::None || (claim == Claim::Weak && outer != kNone && claims_[outer] == Claim::Strong)) return outer;
  if (!hasShapes(by_)) return call.op;
  // A kernel that names its operator has that one's shapes.
  const bool borrows = call.shape == 0 && outer != kNone && profile_.ops[call.op].side == Side::Device;
  const ShapeId shape = borrows ? shaped_[outer].shape : call.shape;
  const auto [number, isNew] = shapedNumbers_.try_emplace({call.op, shape}, static_cast<uint32_t>(shaped_.size()));
  if (isNew) shaped_.push_back({.op = call.op, .shape = shape});
  return number->second;
}

uint32_t Attribution::inheritPass(const Call& call, uint32_t outer) const {
  const Op& op = profile_.ops[call.op];
  const auto number = [](Pass pass) { return static_cast<uint32_t>(pass); };
  if (op.traits.contains(Trait::BackwardNode)) return number(Pass::Backward) | kInsideNode;
  const uint32_t inside = outer == kNone ? 0 : outer & kInsideNode;
  if (inside != 0 && isRecomputation(profile_, call)) return number(Pass::Recompute) | inside;
  if (claims_[call.op] == Claim::Strong) return number(op.pass) | inside;
  if (outer != kNone) return outer;
  if (call.slice != kNoSlice && profile_.slices.parent[call.slice] == kNoSlice &&
      profile_.tracks[profile_.trackOf(call.slice)].onlyBackward)
    return number(Pass::Backward);
  return claims_[call.op] == Claim::Weak ? number(op.pass) : kNone;
}

Unowned Attribution::reasonFor(SliceId slice) {
  if (profile_.opOf(slice).section != Section::DeviceOps) return Unowned::NotRecorded;
  const SliceId launch = profile_.launchOf(slice);
  if (launch == kNoSlice) return profile_.backlog.of(slice).empty() ? Unowned::NotRecorded : Unowned::BeforeRecording;
  if (isGraphLaunch(profile_.opOf(launch))) return Unowned::GraphReplay;
  return reasons_.of(launch) == kNoSlice ? Unowned::NotRecorded : Unowned::GradientSync;
}

Owner Attribution::of(SliceId slice) {
  if (by_ == GroupBy::Shape) {
    const ShapeId own = profile_.slices.shape.empty() ? 0 : profile_.slices.shape[slice];
    if (own != 0 || profile_.opOf(slice).side == Side::Host) return {.shape = own};
  }
  const uint32_t found = lineage_.of(slice);
  if (by_ == GroupBy::Pass) return {.pass = found == kNone ? Pass::None : static_cast<Pass>(found & ~kInsideNode)};
  if (found == kNone) return {.reason = by_ == GroupBy::Shape ? Unowned::NotRecorded : reasonFor(slice)};
  const Owner owner = hasShapes(by_) ? shaped_[found] : Owner{.op = found};
  return isCompiled(profile_.ops[owner.op]) ? ofOp(owner.op) : owner;
}

Owner Attribution::ofOp(OpId op) const {
  if (!isAttribution(by_) || labelOf(profile_.ops[op]).empty()) return {};
  return by_ == GroupBy::Pass ? Owner{.pass = profile_.ops[op].pass} : Owner{.op = op};
}

std::string_view Attribution::nameOf(Owner owner) const {
  if (by_ == GroupBy::Pass) return idOf(owner.pass);
  return owner.op == Owner::kNoOp ? idOf(owner.reason) : labelOf(profile_.ops[owner.op]);
}

}  // namespace opscope
