#include <fmt/format.h>

#include "app/cli/invocation.h"
#include "model/digest/ranks/run.h"
#include "model/tables/text_table.h"
#include "model/text/json_writer.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope::cli {
namespace {

void writeRank(JsonWriter& json, const Rank& rank, const RankResult& result) {
  constexpr auto kOneLine = JsonWriter::Layout::OneLine;
  json.beginObject(kOneLine).key("rank").integer(rank.number).key("file").text(rank.file);
  json.key("median_step_ns").nanoseconds(result.medianStepNs).key("late_ns").nanoseconds(result.lateNs);
  json.key("waited_ns").nanoseconds(result.waitedNs).key("late_steps").integer(result.lateSteps);
  json.key("matched_steps").integer(result.matchedSteps).key("span_ns").nanoseconds(rank.times.spanNs);
  json.key("compute_ns").nanoseconds(rank.times.computeNs).key("comm_ns").nanoseconds(rank.times.commNs);
  json.key("exposed_comm_ns").nanoseconds(rank.times.exposedCommNs()).key("idle_ns").nanoseconds(rank.times.idleNs);
  json.key("alignment").text(idOf(result.alignment)).key("offset_ns").nanoseconds(result.offsetNs);
  json.key("late_ns_by_step").beginArray(kOneLine);
  for (const RankResult::Cell& cell : result.cells)
    json.nanoseconds(cell.step < 0 ? std::nullopt : std::optional<double>(cell.lateNs));
  json.end().end();
}

std::string runJson(const Run& run) {
  JsonWriter json;
  json.beginObject().key("schema").integer(1).key("straggler");
  if (const auto finding = stragglerFinding(run); finding && run.straggler) {
    json.integer(run.ranks[run.straggler->index].number);
    json.key("straggler_text").text(finding->title + ". " + finding->text);
    if (const auto& doing = run.straggler->doing)
      json.key("straggler_op").text(doing->name).key("straggler_op_excess_ns").nanoseconds(doing->ns);
  } else {
    json.number(std::nullopt);
  }
  json.key("alignment").text(alignmentText(run)).key("matched_collectives").integer(run.matchedCollectives);
  json.key("steps").beginArray(JsonWriter::Layout::OneLine);
  for (const std::string& name : run.columns) json.text(name);
  json.end().key("ranks").beginArray();
  for (size_t index = 0; index < run.ranks.size(); ++index) writeRank(json, run.ranks[index], run.results[index]);
  return json.end().end().result();
}

std::string runText(const Run& run) {
  TextTable table{{{"Rank", true},
                   {"Median step", true},
                   {"Late by", true},
                   {"Waited", true},
                   {"Compute", true},
                   {"Exposed comm", true},
                   {"Idle", true},
                   {"File"}}};
  for (size_t index = 0; index < run.ranks.size(); ++index) {
    const Rank& rank = run.ranks[index];
    const RankResult& result = run.results[index];
    const auto share = [&](double ns) { return rank.times.spanNs > 0 ? formatPercent(ns / rank.times.spanNs) : "-"; };
    const auto matched = [&](double ns) { return result.matchedSteps > 0 ? formatDuration(ns) : "-"; };
    table.rows.push_back({std::to_string(rank.number), formatDuration(result.medianStepNs), matched(result.lateNs),
                          matched(result.waitedNs), share(rank.times.computeNs), share(rank.times.exposedCommNs()),
                          share(rank.times.idleNs), rank.file});
  }
  const auto finding = stragglerFinding(run);
  return fmt::format("{}\n{}\n\n{}\nLate by and Waited are means per step; shares are of each rank's own span.\n",
                     printable(finding ? finding->title + ". " + finding->text : noStragglerText(run)),
                     alignmentText(run), alignedText(table));
}

void run(Invocation& invocation) {
  if (const auto job = invocation.loadRanks())
    invocation.print(invocation.isSet("json") ? runJson(*job) : runText(*job));
}

}  // namespace

Subcommand ranksCommand() {
  return {"ranks",
          "Holds the ranks of a job against each other, and names the late one.",
          "opscope ranks traces/",
          {{"json", "Write JSON, in nanoseconds."}},
          run};
}

}  // namespace opscope::cli
