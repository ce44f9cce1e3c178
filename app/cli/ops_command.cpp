#include "app/cli/op_output.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/table.h"

namespace opscope::cli {
namespace {

using Figures = std::array<std::pair<const char*, std::optional<double>>, 6>;

Figures figuresOf(const OpRow& row) {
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

TextTable csvHead() {
  TextTable table{
      {{"name"}, {"category"}, {"class"}, {"side"}, {"count", true}, {"total_ns", true}, {"self_ns", true}}};
  for (const auto& [key, value] : figuresOf({.count = 1})) table.headings.push_back({key, true});
  table.headings.insert(
      table.headings.end(),
      {{"shape"}, {"program"}, {"section"}, {"file"}, {"flops_per_second", true}, {"bytes_per_second", true}});
  return table;
}

std::vector<std::string> csvRow(const Profile& profile, const OpRow& row, GroupBy by) {
  std::vector<std::string> cells = {row.name,
                                    categoryOf(profile, row),
                                    classOf(profile, row),
                                    std::string(idOf(row.side)),
                                    std::to_string(row.count),
                                    formatPlain(row.totalNs),
                                    formatPlain(row.selfNs)};
  for (const auto& [key, value] : figuresOf(row)) cells.push_back(value ? formatPlain(*value) : "");
  const bool isOneOp = by == GroupBy::Name || by == GroupBy::Shape;
  cells.insert(cells.end(), {row.shape, isOneOp ? profile.ops[row.op].origin().program : "",
                             std::string(idOf(row.section)), profile.file});
  for (const auto& rate : {row.work.flopsPerSecond(), row.work.bytesPerSecond()})
    cells.push_back(rate ? formatPlain(*rate) : "");
  return cells;
}

void run(Invocation& invocation) {
  if (invocation.isSet("csv") && invocation.isSet("json")) invocation.fail("choose one of --csv and --json");
  const GroupBy by = invocation.choice("by", kGroupings).value_or(GroupBy::Name);
  const std::optional<Section> section = invocation.choice("section", kListedSections);
  const std::optional<size_t> top = invocation.count("top");
  const Profiles profiles = invocation.load();
  for (const auto& profile : profiles) invocation.requireGrouping(by, *profile);
  if (profiles.empty() || std::ranges::any_of(profiles, [&](const auto& one) { return needsSlices(by, *one); })) return;
  const auto rowsOf = [&](const Profile& profile) {
    return opStatistics(profile, invocation.scopeIn(profile), {section ? EnumSet{*section} : profile.mainSections, by});
  };
  if (invocation.isSet("json")) {
    invocation.print(profilesJson(profiles, [&](JsonWriter& json, const Profile& profile) {
      const std::vector<OpRow> rows = rowsOf(profile);
      json.key("by").text(idOf(by)).key("ops").beginArray();
      for (const OpRow& row : topOf(rows, top)) {
        writeOpKeys(json.beginObject(JsonWriter::Layout::OneLine), profile, row, by);
        for (const auto& [key, value] : figuresOf(row)) json.key(key).nanoseconds(value);
        json.end();
      }
      json.end();
    }));
  } else if (invocation.isSet("csv")) {
    TextTable table = csvHead();
    for (const auto& profile : profiles) {
      const std::vector<OpRow> rows = rowsOf(*profile);
      for (const OpRow& row : topOf(rows, top)) table.rows.push_back(csvRow(*profile, row, by));
    }
    invocation.print(csvText(table));
  } else {
    for (const auto& profile : profiles) {
      invocation.print((profile == profiles[0] ? "" : "\n") + printable(profile->file) + '\n' +
                       opTablesText(*profile, rowsOf(*profile), by, top));
    }
  }
}

}  // namespace

Subcommand opsCommand() {
  return {"ops", "Lists statistics for each op, by self time.",
          "opscope ops trace.json.gz --by shape --filter class:matmul --csv",
          QList<QCommandLineOption>{{"csv", "Write CSV, in nanoseconds."},
                                    {"json", "Write JSON, in nanoseconds."},
                                    {"top", "Only the first N rows.", "N"}} +
              Invocation::tableOptions() + Invocation::scopeOptions(),
          run};
}

}  // namespace opscope::cli
