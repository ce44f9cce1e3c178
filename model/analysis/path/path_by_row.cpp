#include "model/analysis/path/path_by_row.h"

#include <algorithm>

#include "model/analysis/ops/row_finder.h"

namespace opscope {

void addPathTimes(const Profile& profile, const SideTable<PathTime>& times, const Scope& scope, const Grouping& by,
                  std::span<OpRow> rows) {
  for (OpRow& row : rows) {
    if (row.section != Section::DeviceSpans && row.section != Section::Untimed) row.pathNs = 0;
  }
  const ScopedSlices scoped(profile, scope);
  RowFinder finder(profile, by, rows);
  scoped.forEachOf(times, [&](const PathTime& one) {
    if (OpRow* row = finder.rowOf(one.slice); row != nullptr && row->pathNs)
      *row->pathNs += profile.clock.toNs(std::min(one.time, scoped.selfOf(one.slice)));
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
