#include "model/analysis/ops/grouping.h"

#include <algorithm>

#include "model/derive/hand_offs.h"

namespace opscope {
namespace {

enum Holding : uint8_t { kNothing, kUnlessCallerHas, kHolds };

}  // namespace

EnumNames<GroupBy> namesOf(GroupBy /*any*/) {
  using enum GroupBy;
  static constexpr auto kNames = std::to_array<EnumName<GroupBy>>({
      {Name, "name", "Op"},
      {Category, "category", "Category"},
      {Class, "class", "Class"},
      {Type, "type", "Op type"},
      {Kernel, "kernel", "Kernel"},
      {Scope, "scope", "Scope"},
      {Shape, "shape", "Op and shape"},
      {Source, "source", "Source line"},
      {Operator, "operator", "Operator"},
      {Annotation, "annotation", "Annotation"},
      {Module, "module", "Module"},
      {Pass, "pass", "Forward or backward"},
  });
  return kNames;
}

bool needsSlices(GroupBy grouping, const Profile& profile) {
  return grouping >= GroupBy::Scope && profile.summedSlices > 0;
}

bool isUseful(GroupBy grouping, const Profile& profile) {
  if (needsSlices(grouping, profile)) return false;
  const auto anyOp = [&](auto field) {
    return std::ranges::any_of(profile.ops, [&](const Op& op) { return !std::invoke(field, op).empty(); });
  };
  const auto anyOrigin = [&](std::string OpOrigin::* field) {
    return anyOp([&](const Op& op) -> const std::string& { return op.origin().*field; });
  };
  switch (grouping) {
    case GroupBy::Category:
      return anyOp(&Op::category);
    case GroupBy::Type:
      return anyOp(&Op::type);
    case GroupBy::Kernel:
      return anyOp(&Op::kernel);
    case GroupBy::Scope:
      return anyOrigin(&OpOrigin::scope);
    case GroupBy::Shape:
      return !profile.slices.shape.empty() || anyOrigin(&OpOrigin::shape);
    case GroupBy::Source:
      return anyOrigin(&OpOrigin::source);
    case GroupBy::Operator:
      return !profile.launches.empty() || anyOrigin(&OpOrigin::frameworkOp);
    case GroupBy::Annotation:
      return std::ranges::count(profile.ops, OpKind::Annotation, &Op::kind) > 0;
    case GroupBy::Module:
      return std::ranges::any_of(profile.ops,
                                 [](const Op& op) { return op.kind == OpKind::Frame && !op.origin().scope.empty(); });
    case GroupBy::Pass:
      return std::ranges::count(profile.ops, Pass::Backward, &Op::pass) > 0;
    case GroupBy::Name:
    case GroupBy::Class:
      break;
  }
  return true;
}

SliceId nearestWith(const Profile& profile, SliceId slice, std::string OpOrigin::* field) {
  // A compiled op's origin is whole: the loop around it does not lend it a source line.
  if (!profile.opOf(slice).origin().program.empty())
    return (profile.opOf(slice).origin().*field).empty() ? kNoSlice : slice;
  while (slice != kNoSlice && (profile.opOf(slice).origin().*field).empty()) slice = profile.callerOf(slice);
  return slice;
}

ShapeId inputShapeOf(const Profile& profile, SliceId slice, LaunchingOperators& operators) {
  const Column<ShapeId>& shapes = profile.slices.shape;
  if (shapes.empty()) return 0;
  if (shapes[slice] != 0 || profile.opOf(slice).side == Side::Host) return shapes[slice];
  const SliceId launcher = operators.of(slice);
  return launcher == kNoSlice ? 0 : shapes[launcher];
}

Grouper::Grouper(const Profile& profile, GroupBy by)
    : profile_(profile),
      by_(by),
      perSlice_(by >= GroupBy::Scope),
      byOp_(profile.ops.size(), kUnknown),
      operators_(profile),
      holders_(holders()) {}

Owners Grouper::holders() const {
  std::vector<Holding> holds;
  for (const Op& op : perSlice_ ? std::span(profile_.ops) : std::span<const Op>()) {
    // A compiled op's origin is whole: the loop around it does not lend it a source line.
    const bool compiled = !op.origin().program.empty();
    const bool weak = by_ == GroupBy::Pass && op.pass == Pass::Forward;
    holds.push_back(compiled || !attributionOf(op).empty() ? (weak && !compiled ? kUnlessCallerHas : kHolds)
                                                           : kNothing);
  }
  // An annotation around backward() is on another thread than the backward pass.
  std::vector<HandOff> handOffs = by_ == GroupBy::Annotation ? handOffsOf(profile_) : std::vector<HandOff>();
  auto callers = nearestOfKind(profile_, OpKind::Annotation);
  return {profile_, [&profile = profile_, holds = std::move(holds), handOffs = std::move(handOffs), callers](
                        SliceId slice, OpId outer) mutable {
            const OpId op = profile.slices.op[slice];
            if (holds[op] == kHolds || (holds[op] == kUnlessCallerHas && outer == Owners::kNone)) return op;
            if (handOffs.empty() || profile.slices.parent[slice] != kNoSlice) return outer;
            const HandOff* handOff = handOffOf(profile, handOffs, slice);
            const SliceId annotation = handOff == nullptr ? kNoSlice : callers.of(handOff->within);
            return annotation == kNoSlice ? outer : profile.slices.op[annotation];
          }};
}

std::string_view Grouper::attributionOf(const Op& op) const {
  const OpOrigin& origin = op.origin();
  switch (by_) {
    case GroupBy::Source:
      return origin.source;
    case GroupBy::Operator:
      if (!origin.frameworkOp.empty()) return origin.frameworkOp;
      return op.kind == OpKind::Operator || !op.kernel.empty() ? op.name : std::string_view();
    case GroupBy::Annotation:
      return op.kind == OpKind::Annotation && op.side == Side::Host ? op.name : std::string_view();
    case GroupBy::Module:
      return op.kind != OpKind::Annotation ? origin.scope : std::string_view();
    case GroupBy::Pass:
      return op.pass != Pass::None ? idOf(op.pass) : std::string_view();
    default:
      return origin.scope;
  }
}

uint32_t Grouper::detailOf(SliceId slice) {
  if (by_ == GroupBy::Shape) return inputShapeOf(profile_, slice, operators_);
  const OpId holder = holders_.of(slice);
  return holder == Owners::kNone ? profile_.slices.op[slice] : holder;
}

uint32_t Grouper::groupOf(OpId op, uint32_t detail) {
  const auto [entry, isNew] = byDetail_.try_emplace(std::pair(op, detail));
  if (!isNew) return entry->second;
  Group group = describe(profile_.ops[op], detail);
  const OpId identity = by_ == GroupBy::Name || by_ == GroupBy::Shape ? profile_.identityOf(op) : 0;
  const auto [known, isNewGroup] = byKey_.try_emplace(std::tuple(group.section, identity, group.name, group.shape),
                                                      static_cast<uint32_t>(groups_.size()));
  if (isNewGroup) groups_.push_back(std::move(group));
  return entry->second = known->second;
}

Grouper::Group Grouper::describe(const Op& op, uint32_t detail) const {
  Group group{op.name, {}, op.section};
  if (by_ == GroupBy::Category) group.name = op.category;
  if (by_ == GroupBy::Class) group.name = idOf(op.opClass);
  if (by_ == GroupBy::Type && !op.type.empty()) group.name = op.type;
  if (by_ == GroupBy::Kernel) group.name = op.label();
  if (perSlice_ && by_ != GroupBy::Shape) {
    group.name = attributionOf(profile_.ops[detail]);
    if (group.name.empty()) group.name = by_ == GroupBy::Pass ? idOf(Pass::None) : kNotRecorded;
  }
  if (by_ == GroupBy::Shape)
    group.shape = detail != 0 ? profile_.shapes[detail]
                              : (op.origin().inputShapes.empty() ? op.origin().shape : op.origin().inputShapes);
  return group;
}

}  // namespace opscope
