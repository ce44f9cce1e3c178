#include "model/tables/answers/path_answer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "model/tables/answers/ops_answer.h"
#include "model/tables/json.h"
#include "model/tables/path_columns.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

constexpr size_t kStepsForPeople = 20;

Json headOf(const PathAnswer& answer, std::span<const std::string> moreCaveats) {
  const Profile& profile = *answer.graph.profile;
  const PathGraph::Basis& basis = answer.graph.basis;
  std::set<int64_t> ranks;
  for (const TrackGroup& group : profile.groups) {
    if (group.rank) ranks.insert(*group.rank);
  }
  std::vector<std::string> warnings = profile.warnings;
  warnings.insert(warnings.end(), answer.caveats.begin(), answer.caveats.end());
  warnings.insert(warnings.end(), moreCaveats.begin(), moreCaveats.end());
  return {{"schema", 1},
          {"ranks", std::max<size_t>(ranks.size(), 1)},
          {"warnings", jsonTexts(warnings)},
          {"edges",
           {{"recorded_waits", basis.recordedWaits},
            {"guessed_waits", basis.guessedWaits},
            {"guessed_syncs", basis.guessedSyncs},
            {"guessed_thread_waits", basis.guessedThreadWaits},
            {"full_queue", basis.fullQueue},
            {"matched_collectives", basis.matchedCollectives},
            {"dropped_collectives", basis.droppedCollectives},
            {"broken_cycles", basis.cycles}}},
          {"measured_ns", jsonNs(answer.path.mean.kinds.wholeNs())}};
}

void addParts(Json& json, const Profile& profile, const StepPath& step, size_t top) {
  Json& kinds = json["kinds"] = jsonObject(kPathKinds.size());
  for (const PathKind kind : kPathKinds) append(kinds, idOf(kind), jsonNs(step.kinds[kind]));
  json["ops"] = jsonRows(tableOf(pathOpColumns(Output::Json, profile, step.kinds.wholeNs()), topOf(step.ops, top)));
}

std::string caveatsText(std::span<const std::string> caveats) {
  std::string text;
  for (const std::string& caveat : caveats) text += fmt::format("  {}\n", caveat);
  return text;
}

std::string basisText(const PathAnswer& answer) {
  const KindTimes& kinds = answer.path.mean.kinds;
  const std::string counted = answer.path.steps.size() > 1 ? fmt::format("Times are the mean of {} of {}. ",
                                                                         formatCount(answer.path.countedSteps),
                                                                         countOf(std::ssize(answer.path.steps), "step"))
                                                           : "";
  return fmt::format("  {}Unexplained: {}.\n", counted,
                     formatPercent(kinds.wholeNs() > 0 ? kinds[PathKind::Unexplained] / kinds.wholeNs() : 0)) +
         caveatsText(answer.caveats);
}

std::string stepsText(const CriticalPath& path, const Prediction* changed) {
  if (path.steps.size() < 2) return {};
  const std::vector<PathStepRow> rows = pathStepRows(path, nullptr, changed);
  return "\nSteps\n" +
         alignedText(textTableOf(pathStepColumns(Output::Text, changed != nullptr), topOf(rows, kStepsForPeople))) +
         remainderText(rows.size(), kStepsForPeople);
}

std::string kindsText(const KindTimes& kinds) {
  TextTable table{{{"On path", true}, {"Share", true}, {"Kind"}}};
  std::array sorted = kPathKinds;
  std::ranges::stable_sort(sorted, std::greater(), [&](PathKind kind) { return kinds[kind]; });
  for (const PathKind kind : sorted) {
    if (kinds[kind] > 0)
      table.rows.push_back(
          {formatDuration(kinds[kind]), formatPercent(kinds[kind] / kinds.wholeNs()), std::string(titleOf(kind))});
  }
  return alignedText(table);
}

}  // namespace

std::string pathJson(const PathAnswer& answer, std::optional<size_t> step, size_t top) {
  const Profile& profile = *answer.graph.profile;
  const std::vector<PathStepRow> all = pathStepRows(answer.path, nullptr, nullptr);
  const std::span<const PathStepRow> rows = step ? std::span(all).subspan(*step, 1) : all;
  Json json = headOf(answer, {});
  addParts(json, profile, answer.path.mean, top);
  Json& steps = json["steps"] = jsonRows(tableOf(pathStepColumns(Output::Json, false), rows));
  for (size_t index = 0; index < rows.size(); ++index) addParts(steps[index], profile, rows[index].step, top);
  return indentedText(json) + '\n';
}

std::string pathText(const PathAnswer& answer, std::optional<size_t> step, size_t top) {
  const Profile& profile = *answer.graph.profile;
  const StepPath& shown = step ? answer.path.steps[*step] : answer.path.mean;
  const double wholeNs = shown.kinds.wholeNs();
  const std::string subject = step ? printable(shown.name) : (profile.steps.empty() ? "The run" : "A step");
  return fmt::format(
      "{} takes {}.\n{}\nThe path by kind\n{}\nThe path by op\n{}{}\nA share of the path is no promise of a gain; "
      "`opscope whatif` replays that.\n",
      subject, formatDuration(wholeNs), step ? caveatsText(answer.caveats) : basisText(answer), kindsText(shown.kinds),
      alignedText(textTableOf(pathOpColumns(Output::Text, profile, wholeNs), topOf(shown.ops, top))),
      step ? "" : stepsText(answer.path, nullptr));
}

std::string whatIfJson(const PathAnswer& answer, const Prediction& unchanged, const Prediction& changed,
                       std::span<const Prediction> suggestions) {
  const Profile& profile = *answer.graph.profile;
  const std::vector<PathStepRow> steps = pathStepRows(answer.path, &unchanged, &changed);
  Json json = headOf(answer, changed.caveats);
  json["predicted_ns"] = jsonNs(changed.predictedNs);
  json["changes"] = jsonRows(tableOf(matchColumns(Output::Json, profile), changed.matches));
  if (changed.matches.empty()) {
    Json& rows = json["suggestions"] = jsonRows(tableOf(suggestionColumns(Output::Json, profile), suggestions));
    for (size_t index = 0; index < suggestions.size(); ++index)
      rows[index]["warnings"] = jsonTexts(suggestions[index].caveats);
  }
  json["steps"] = jsonRows(tableOf(pathStepColumns(Output::Json, true), steps));
  return indentedText(json) + '\n';
}

std::string predictionText(const PathAnswer& answer, const Prediction& changed, const std::string& headline) {
  return fmt::format("With {}, {}.\n{}{}\n{}{}", changed.matches.size() > 1 ? "these changes" : "this change", headline,
                     basisText(answer), caveatsText(changed.caveats),
                     alignedText(textTableOf(matchColumns(Output::Text, *answer.graph.profile), changed.matches)),
                     stepsText(answer.path, &changed));
}

std::string suggestionsText(const PathAnswer& answer, std::span<const Prediction> suggestions) {
  const Profile& profile = *answer.graph.profile;
  const RankedGains gains = gainsWorthHaving(suggestions);
  TextTable table = textTableOf(suggestionColumns(Output::Text, profile), gains.predictions);
  for (size_t row = 0; row < table.rows.size(); ++row) table.rows[row].back() += gains.marks[row];
  return fmt::format("{} takes {}.\n{}\n{}{}", profile.steps.empty() ? "The run" : "A step",
                     formatDuration(answer.path.mean.kinds.wholeNs()), basisText(answer),
                     table.rows.empty() ? "" : alignedText(table), caveatsText(gains.notes));
}

}  // namespace opscope
