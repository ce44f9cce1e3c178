#include "model/tables/rank_columns.h"

#include "model/text/numbers.h"

namespace opscope {

using enum Output;

std::vector<RankRow> rankRows(const Run& run) {
  std::vector<RankRow> rows;
  rows.reserve(run.ranks.size());
  for (size_t index = 0; index < run.ranks.size(); ++index) rows.push_back({run.ranks[index], run.results[index]});
  return rows;
}

Columns<RankRow> rankColumns(Output output) {
  using C = TableColumn<RankRow>;
  const auto ofResult = [](auto field) { return [field](const RankRow& row) { return row.result.*field; }; };
  const auto perStep = [&](const char* id, const char* title, const char* meaning, double RankResult::* ns) {
    return C(id, title, Unit::Nanoseconds, meaning, ofResult(ns)).shownAs([ns](const RankRow& row) {
      return when(row.result.matchedSteps > 0, formatDuration(row.result.*ns));
    });
  };
  // People see these as shares of the rank's own span.
  const auto time = [](const char* id, const char* title, const char* meaning, auto figure) {
    const auto get = [figure](const RankRow& row) { return std::invoke(figure, row.rank.times); };
    return C(id, title, Unit::Nanoseconds, meaning, get).shownAs([get](const RankRow& row) {
      const double spanNs = row.rank.times.spanNs;
      return spanNs > 0 ? std::optional(formatPercent(get(row) / spanNs)) : std::nullopt;
    });
  };
  return columnsIn<RankRow>(
      output,
      {
          C("rank", "Rank", Unit::None, "Its number in the job",
            [](const RankRow& row) {
              return row.rank.number;
            }).only({Json, Text}),
          C("median_step_ns", "Median marker", Unit::Nanoseconds, "The median length of its steps on the host",
            ofResult(&RankResult::medianMarkerNs))
              .only({Json}),
          C("median_elapsed_ns", "Median step", Unit::Nanoseconds,
            "The median of its steps, from completion to completion", ofResult(&RankResult::medianStepNs)),
          perStep("late_ns", "Late by", "How long it kept its peers waiting, per step", &RankResult::lateNs),
          perStep("waited_ns", "Waited", "How long it waited for its peers, per step", &RankResult::waitedNs),
          C("late_steps", "Late steps", Unit::Count, "In which it was late by a tenth of the step",
            ofResult(&RankResult::lateSteps))
              .only({Json}),
          C("matched_steps", "Matched steps", Unit::Count, "In which its collectives match those of its peers",
            ofResult(&RankResult::matchedSteps))
              .only({Json}),
          time("span_ns", "Span", "The time that the others divide", &DeviceTimes::spanNs).only({Json}),
          time("compute_ns", "Compute", "While it computed", &DeviceTimes::computeNs).only({Json, Text}),
          time("comm_ns", "Comm", "While it communicated", &DeviceTimes::commNs).only({Json}),
          time("exposed_comm_ns", "Exposed comm", "While it communicated and did not compute",
               &DeviceTimes::exposedCommNs)
              .only({Json, Text}),
          time("idle_ns", "Idle", "While it ran nothing", &DeviceTimes::idleNs).only({Json, Text}),
          C("alignment", "Alignment", Unit::None, "What its clock was aligned by", ofResult(&RankResult::alignment))
              .only({Json}),
          C("offset_ns", "Offset", Unit::Nanoseconds, "Where its time 0 lies in the run",
            ofResult(&RankResult::offsetNs))
              .only({Json}),
          C("file", "File", Unit::None, "Its profile",
            [](const RankRow& row) {
              return row.rank.file;
            }).only({Json, Text}),
      });
}

}  // namespace opscope
