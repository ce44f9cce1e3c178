#include "model/analysis/grouping.h"

#include <algorithm>

namespace opscope {
namespace {

// In the order of GroupBy.
constexpr std::array<std::pair<std::string_view, std::string_view>, kGroupings.size()> kNames = {{
    {"name", "Op"},
    {"category", "Category"},
    {"class", "Class"},
    {"type", "Op type"},
    {"kernel", "Kernel"},
    {"scope", "Scope"},
    {"shape", "Op and shape"},
    {"source", "Source line"},
}};

std::string orNotRecorded(const std::string& text) { return text.empty() ? std::string(kNotRecorded) : text; }

}  // namespace

std::string_view idOf(GroupBy grouping) { return kNames[static_cast<size_t>(grouping)].first; }
std::string_view titleOf(GroupBy grouping) { return kNames[static_cast<size_t>(grouping)].second; }

bool isUseful(GroupBy grouping, const Profile& profile) {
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

ShapeId inputShapeOf(const Profile& profile, SliceId slice) {
  const Column<ShapeId>& shapes = profile.slices.shape;
  if (shapes.empty()) return 0;
  if (shapes[slice] != 0 || profile.opOf(slice).side == Side::Host) return shapes[slice];
  const SliceId launcher = profile.launchingOperatorOf(slice);
  return launcher == kNoSlice ? 0 : shapes[launcher];
}

Grouper::Grouper(const Profile& profile, GroupBy by)
    : profile_(profile),
      by_(by),
      perSlice_(by == GroupBy::Scope || by == GroupBy::Shape || by == GroupBy::Source),
      byOp_(profile.ops.size(), kUnknown) {}

uint32_t Grouper::detailOf(SliceId slice) const {
  if (by_ == GroupBy::Shape) return inputShapeOf(profile_, slice);
  const SliceId holder = nearestWith(profile_, slice, by_ == GroupBy::Scope ? &OpOrigin::scope : &OpOrigin::source);
  return profile_.slices.op[holder == kNoSlice ? slice : holder];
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
  if (by_ == GroupBy::Scope) group.name = orNotRecorded(profile_.ops[detail].origin().scope);
  if (by_ == GroupBy::Source) group.name = orNotRecorded(profile_.ops[detail].origin().source);
  if (by_ == GroupBy::Shape)
    group.shape = detail != 0 ? profile_.shapes[detail]
                              : (op.origin().inputShapes.empty() ? op.origin().shape : op.origin().inputShapes);
  return group;
}

}  // namespace opscope
