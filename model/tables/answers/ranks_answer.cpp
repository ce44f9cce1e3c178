#include "model/tables/answers/ranks_answer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/tables/json.h"
#include "model/tables/rank_columns.h"
#include "model/text/names.h"

namespace opscope {

std::string ranksJson(const Run& run) {
  Json json = {{"schema", 1}, {"straggler", nullptr}};
  if (const auto finding = stragglerFinding(run); finding && run.straggler) {
    json["straggler"] = run.ranks[run.straggler->index].number;
    json["straggler_text"] = jsonText(finding->title + ". " + finding->text);
    if (const auto& doing = run.straggler->doing) {
      json["straggler_op"] = jsonText(doing->name);
      json["straggler_op_excess_ns"] = jsonNs(doing->ns);
    }
  }
  json["alignment"] = alignmentText(run);
  json["matched_collectives"] = run.matchedCollectives;
  json["steps"] = jsonTexts(run.columns);
  Json& ranks = json["ranks"] = jsonRows(tableOf(rankColumns(Output::Json), rankRows(run)));
  for (size_t index = 0; index < run.results.size(); ++index) {
    Json& steps = ranks[index]["late_ns_by_step"] = Json::array();
    for (const RankResult::Cell& cell : run.results[index].cells)
      steps.push_back(jsonNs(when<double>(cell.step >= 0, cell.lateNs)));
  }
  return indentedText(json) + '\n';
}

std::string ranksText(const Run& run) {
  const auto finding = stragglerFinding(run);
  return fmt::format("{}\n{}\n\n{}\nLate by and Waited are means per step; shares are of each rank's own span.\n",
                     printable(finding ? finding->title + ". " + finding->text : noStragglerText(run)),
                     alignmentText(run), alignedText(textTableOf(rankColumns(Output::Text), rankRows(run))));
}

}  // namespace opscope
