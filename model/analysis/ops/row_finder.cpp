#include "model/analysis/ops/row_finder.h"

#include <algorithm>

#include "model/analysis/query/arguments.h"

namespace opscope {

RowFinder::RowFinder(const Profile& profile, const Grouping& by, std::span<OpRow> rows)
    : profile_(profile), oneOpInEach_(hasOneOpInEachRow(by)), grouper_(profile, by) {
  for (OpRow& row : rows) {
    byKey_[{row.section, identityOf(row.op), row.name, row.shape}] = &row;
    sections_.insert(row.section);
  }
}

OpRow* RowFinder::rowOf(SliceId slice) {
  if (!sections_.contains(profile_.opOf(slice).section)) return nullptr;
  const uint32_t id = grouper_.groupOf(slice);
  if (id == byGroup_.size()) {
    const Grouper::Group& group = grouper_.groups()[id];
    const auto row = byKey_.find({group.section, identityOf(profile_.slices.op[slice]), group.name, group.shape});
    byGroup_.push_back(row == byKey_.end() ? nullptr : row->second);
  }
  return byGroup_[id];
}

void addArguments(const Profile& profile, const Scope& scope, const Grouping& by, std::span<const std::string> names,
                  std::span<OpRow> rows) {
  if (names.empty()) return;
  const ScopedSlices scoped(profile, scope);
  RowFinder finder(profile, by, rows);
  for (const std::string& name : names) {
    const std::shared_ptr<const ArgumentColumn> column = argumentColumn(profile, name);
    std::vector<std::optional<Value>> firsts(rows.size());
    for (OpRow& row : rows) row.arguments.emplace_back();
    scoped.forEach([&](SliceId slice) {
      OpRow* row = finder.rowOf(slice);
      if (row == nullptr) return;
      const Value value = column->values[slice];
      std::optional<Value>& first = firsts[static_cast<size_t>(row - rows.data())];
      if (!first) first = value;
      ArgumentSpan& span = row->arguments.back();
      span.varies = span.varies || value != *first;
      if (!span.first && !isNull(value)) span.first = spellingOf(value);
      if (const std::optional<double> number = numberOf(value)) {
        span.least = std::min(span.least.value_or(*number), *number);
        span.most = std::max(span.most.value_or(*number), *number);
      }
    });
  }
}

}  // namespace opscope
