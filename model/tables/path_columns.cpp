#include "model/tables/path_columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {

using enum Output;

std::vector<PathStepRow> pathStepRows(const CriticalPath& path, const Prediction* unchanged,
                                      const Prediction* changed) {
  std::vector<PathStepRow> rows;
  rows.reserve(path.steps.size());
  const auto timeIn = [&](const Prediction* one) {
    return one != nullptr ? std::optional(one->stepNs[rows.size()]) : std::nullopt;
  };
  for (const StepPath& step : path.steps) rows.push_back({step, timeIn(unchanged), timeIn(changed)});
  return rows;
}

Columns<PathStepRow> pathStepColumns(Output output, bool withPrediction) {
  using C = TableColumn<PathStepRow>;
  const auto sum = [](const char* id, const char* title, const char* meaning, double (KindTimes::*figure)() const) {
    return C(id, title, Unit::Nanoseconds, meaning,
             [figure](const PathStepRow& row) { return (row.step.kinds.*figure)(); });
  };
  Columns<PathStepRow> columns = {
      C("name", "Step", Unit::None, "The step", [](const PathStepRow& row) { return row.step.name; }),
      C("marker_ns", "Marker", Unit::Nanoseconds, "The longest of its markers",
        [](const PathStepRow& row) {
          return row.step.markerNs;
        }).only({Json, Data}),
      sum("measured_ns", "Measured", "From the completion of the step before to its own", &KindTimes::wholeNs),
      C("replayed_ns", "Replayed", Unit::Nanoseconds, "Without a change. It equals the measured time by construction",
        &PathStepRow::replayedNs)
          .only({Json}),
      C("predicted_ns", "Predicted", Unit::Nanoseconds, "With the changes", &PathStepRow::predictedNs)
          .onlyIf(withPrediction)
          .shownAs([](const PathStepRow& row) {
            return Prediction{.measuredNs = row.step.kinds.wholeNs(), .predictedNs = row.predictedNs.value_or(0)}
                .predictedText();
          }),
      sum("device_ns", "Device", "Of its path: compute, communication, copies and gaps", &KindTimes::deviceNs),
      sum("host_ns", "Host", "Of its path: the host's ops, runtime calls, input and time between ops",
          &KindTimes::hostNs),
      C("unexplained_ns", "Unexplained", Unit::Nanoseconds, "Of its path: waiting for what is not in the trace",
        [](const PathStepRow& row) { return row.step.kinds[PathKind::Unexplained]; }),
  };
  for (const PathKind kind : std::span(kPathKinds).first(kPathKinds.size() - 1)) {
    columns.push_back(C(fmt::format("kind_{}_ns", idOf(kind)), std::string(titleOf(kind)), Unit::Nanoseconds,
                        "Of its path", [kind](const PathStepRow& row) {
                          return row.step.kinds[kind];
                        }).only({Data}));
  }
  return columnsIn(output, std::move(columns), nameLastIn(output));
}

Columns<OpOnPath> pathOpColumns(Output output, const Profile& profile, double wholeNs) {
  using C = TableColumn<OpOnPath>;
  constexpr size_t kLongestName = 72;
  const bool ofRanks =
      std::ranges::any_of(profile.groups, [](const TrackGroup& group) { return group.rank.has_value(); });
  return columnsIn<OpOnPath>(
      output,
      {
          C("name", "Op", Unit::None, "The op",
            [&profile](const OpOnPath& row) {
              return nameOf(profile, row);
            }).shownAs([&profile](const OpOnPath& row) {
            return row.op ? truncated(profile.shortNameOf(nameOf(profile, row)), kLongestName) : nameOf(profile, row);
          }),
          C("path_ns", "On path", Unit::Nanoseconds, "In a step", &OpOnPath::ns),
          C("share", "Share", Unit::None, "Of the step", [wholeNs](const OpOnPath& row) { return row.ns / wholeNs; })
              .formattedBy(formatPercent)
              .only({Text, Window}),
          C("kind", "Kind", Unit::None, "What it is on the path as", &OpOnPath::kind).only({Json, Text}),
          C("class", "Class", Unit::None, "The kind of work",
            [&profile](const OpOnPath& row) {
              return row.op ? profile.ops[*row.op].opClass : OpClass::Other;
            }).only({Json}),
          C("rank", "Rank", Unit::Count, "On which it ran", &OpOnPath::rank)
              .expected()
              .onlyIf(ofRanks || output == Json),
      },
      nameLastIn(output));
}

Columns<Prediction> suggestionColumns(Output output, const Profile& profile) {
  using C = TableColumn<Prediction>;
  return columnsIn<Prediction>(
      output,
      {
          C("name", "If", Unit::None, "The change, in words",
            [&profile](const Prediction& row) { return titleOf(row.matches[0].change, profile); }),
          C("change", "Change", Unit::None, "As the command line spells it",
            [](const Prediction& row) {
              return spellingOf(row.matches[0].change);
            }).only({Json}),
          C("predicted_ns", "Predicted", Unit::Nanoseconds, "The mean step with that change alone",
            &Prediction::predictedNs)
              .shownAs(&Prediction::predictedText),
          C("gain", "Gain", Unit::None, "The share of the step that it saves", &Prediction::gainShare)
              .shownAs(&Prediction::gainText),
      },
      nameLastIn(output));
}

Columns<Match> matchColumns(Output output, const Profile& profile) {
  using C = TableColumn<Match>;
  return columnsIn<Match>(output,
                          {
                              C("change", "Change", Unit::None, "As the command line spells it",
                                [](const Match& row) {
                                  return spellingOf(row.change);
                                }).only({Json}),
                              C("name", "Change", Unit::None, "In words",
                                [&profile](const Match& row) { return titleOf(row.change, profile); }),
                              C("matched_slices", "Slices", Unit::Count, "That it applies to", &Match::slices),
                              C("matched_ns", "Their time", Unit::Nanoseconds, "In the whole profile", &Match::ns),
                          },
                          nameLastIn(output));
}

}  // namespace opscope
