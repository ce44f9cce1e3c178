#include "model/analysis/ops/grouping.h"

#include <algorithm>

#include "model/analysis/query/arguments.h"

namespace opscope {

bool needsSlices(GroupBy grouping, const Profile& profile) {
  return isAttribution(grouping) && profile.summedSlices > 0;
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
      return profile.shapes.size() > 1 || anyOrigin(&OpOrigin::shape);
    case GroupBy::OperatorShape:
      return profile.shapes.size() > 1 && !profile.launches.empty();
    case GroupBy::Layer:
      return std::ranges::any_of(profile.ops, [](const Op& op) { return op.origin().layers > 1; });
    case GroupBy::Source:
      return anyOrigin(&OpOrigin::source);
    case GroupBy::Operator:
      return !profile.launches.empty() || anyOrigin(&OpOrigin::frameworkOp);
    case GroupBy::Annotation:
      return std::ranges::count(profile.ops, OpKind::Annotation, &Op::kind) > 0;
    case GroupBy::Module:
      return std::ranges::any_of(profile.ops, &Op::isModule);
    case GroupBy::Pass:
      return std::ranges::count(profile.ops, Pass::Backward, &Op::pass) > 0;
    case GroupBy::Argument:
      return !profile.slices.locator.empty();
    case GroupBy::Name:
    case GroupBy::Class:
      break;
  }
  return true;
}

Grouper::Grouper(const Profile& profile, const Grouping& by)
    : profile_(profile),
      by_(by),
      perSlice_(isAttribution(by)),
      byOp_(profile.ops.size(), kUnknown),
      attribution_(profile, by == GroupBy::Argument ? GroupBy::Name : by.by),
      argument_(by == GroupBy::Argument ? argumentColumn(profile, by.argument) : nullptr) {}

uint32_t Grouper::groupByArgument(SliceId slice) {
  const Value value = argument_->values[slice];
  if (isNull(value)) return groupOfOp(profile_.slices.op[slice]);
  const Section section = profile_.opOf(slice).section;
  const auto [known, isNew] =
      byValue_.try_emplace({section, argument_->values.keyAt(slice)}, static_cast<uint32_t>(groups_.size()));
  if (isNew) groups_.push_back({.name = spellingOf(value), .section = section, .owned = true});
  return known->second;
}

uint32_t Grouper::groupOf(OpId op, Owner owner) {
  const auto [entry, isNew] = byOwner_.try_emplace({op, owner.op, owner.shape, owner.pass, owner.reason});
  if (!isNew) return entry->second;
  Group group = describe(profile_.ops[op], owner);
  const OpId identity = hasOneOpInEachRow(by_) ? profile_.identityOf(op) : 0;
  const auto [known, isNewGroup] = byKey_.try_emplace(std::tuple(group.section, identity, group.name, group.shape),
                                                      static_cast<uint32_t>(groups_.size()));
  if (isNewGroup) groups_.push_back(std::move(group));
  return entry->second = known->second;
}

Grouper::Group Grouper::describe(const Op& op, Owner owner) const {
  Group group{.name = op.name, .shape = profile_.shapes[owner.shape], .section = op.section};
  if (by_ == GroupBy::Category) group.name = op.category;
  if (by_ == GroupBy::Class) group.name = idOf(op.opClass);
  if (by_ == GroupBy::Type && !op.type.empty()) group.name = op.type;
  if (by_ == GroupBy::Kernel) group.name = op.label();
  if (by_ == GroupBy::Argument) group.name = "(without it)";
  if (!perSlice_ || by_ == GroupBy::Argument) return group;
  if (by_ != GroupBy::Shape) group.name = attribution_.nameOf(owner);
  if ((by_ == GroupBy::Shape || by_ == GroupBy::OperatorShape) && group.shape.empty())
    group.shape = op.origin().inputShapes.empty() ? op.origin().shape : op.origin().inputShapes;
  if (owner.op != Owner::kNoOp) group.owner = owner.op;
  group.owned = by_ == GroupBy::Shape ? !group.shape.empty() : owner.op != Owner::kNoOp || owner.pass != Pass::None;
  return group;
}

}  // namespace opscope
