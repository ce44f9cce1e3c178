#include "model/analysis/path/path_by_row.h"

#include <absl/container/flat_hash_map.h>

#include <tuple>

#include "model/analysis/ops/grouping.h"

namespace opscope {

void addPathTimes(const Profile& profile, const SideTable<PathTime>& times, const Scope& scope, GroupBy by,
                  std::span<OpRow> rows) {
  const auto identityOf = [&](OpId op) { return hasOneOpInEachRow(by) ? profile.identityOf(op) : 0; };
  absl::flat_hash_map<std::tuple<Section, OpId, std::string_view, std::string_view>, OpRow*> byKey;
  EnumSet<Section> sections;
  for (OpRow& row : rows) {
    if (row.section == Section::DeviceSpans || row.section == Section::Untimed) continue;
    byKey[{row.section, identityOf(row.op), row.name, row.shape}] = &row;
    sections.insert(row.section);
    row.pathNs = 0;
  }
  const ScopedSlices scoped(profile, scope);
  Grouper grouper(profile, by);
  std::vector<OpRow*> byGroup;
  scoped.forEachOf(times, [&](const PathTime& one) {
    if (!sections.contains(profile.opOf(one.slice).section)) return;
    const uint32_t id = grouper.groupOf(one.slice);
    if (id == byGroup.size()) {
      const Grouper::Group& group = grouper.groups()[id];
      const auto row = byKey.find({group.section, identityOf(profile.slices.op[one.slice]), group.name, group.shape});
      byGroup.push_back(row == byKey.end() ? nullptr : row->second);
    }
    if (OpRow* row = byGroup[id])
      row->pathNs = row->pathNs.value_or(0) + profile.clock.toNs(std::min(one.time, scoped.selfOf(one.slice)));
  });
}

std::optional<Change> changeFor(const Profile& profile, const OpRow& row, GroupBy by) {
  using enum Change::Target;
  if (by == GroupBy::Class)
    return Change{.target = Class, .opClass = profile.ops[row.op].opClass, .factor = Change::kFirstTry};
  const bool ofModule = by == GroupBy::Module || by == GroupBy::Layer;
  if (by != GroupBy::Kernel && !(row.owned && (ofModule || by == GroupBy::Operator || by == GroupBy::Annotation)))
    return std::nullopt;
  return Change::named(ofModule ? Module : (row.side == Side::Device ? Kernel : Op), row.name, Change::kFirstTry);
}

}  // namespace opscope
