#include "model/tables/op_cells.h"

#include "model/text/numbers.h"

namespace opscope {

std::string categoryOf(const Profile& profile, const OpRow& row) {
  return row.oneCategory ? profile.ops[row.op].category : "";
}

std::string classOf(const Profile& profile, const OpRow& row) {
  return std::string(row.oneClass ? idOf(profile.ops[row.op].opClass) : "");
}

SpreadFigures spreadFiguresOf(const OpRow& row) {
  const auto of = [&](double Spread::* figure) {
    return row.spread ? std::optional(*row.spread.*figure) : std::nullopt;
  };
  return {{{"min_ns", row.minNs},
           {"mean_ns", row.meanNs()},
           {"p50_ns", of(&Spread::p50Ns)},
           {"p99_ns", of(&Spread::p99Ns)},
           {"max_ns", of(&Spread::maxNs)},
           {"stddev_ns", of(&Spread::deviationNs)}}};
}

std::vector<TextTable::Heading> opHeadings() {
  TextTable table{
      {{"name"}, {"category"}, {"class"}, {"side"}, {"count", true}, {"total_ns", true}, {"self_ns", true}}};
  for (const auto& [key, value] : spreadFiguresOf({.count = 1})) table.headings.push_back({key, true});
  table.headings.insert(
      table.headings.end(),
      {{"shape"}, {"program"}, {"section"}, {"file"}, {"flops_per_second", true}, {"bytes_per_second", true}});
  return table.headings;
}

std::vector<std::string> opCells(const Profile& profile, const OpRow& row, GroupBy by) {
  std::vector<std::string> cells = {row.name,
                                    categoryOf(profile, row),
                                    classOf(profile, row),
                                    std::string(idOf(row.side)),
                                    std::to_string(row.count),
                                    formatPlain(row.totalNs),
                                    formatPlain(row.selfNs)};
  for (const auto& [key, value] : spreadFiguresOf(row)) cells.push_back(value ? formatPlain(*value) : "");
  const bool isOneOp = by == GroupBy::Name || by == GroupBy::Shape;
  cells.insert(cells.end(), {row.shape, isOneOp ? profile.ops[row.op].origin().program : "",
                             std::string(idOf(row.section)), profile.file});
  for (const auto& rate : {row.work.flopsPerSecond(), row.work.bytesPerSecond()})
    cells.push_back(rate ? formatPlain(*rate) : "");
  return cells;
}

}  // namespace opscope
