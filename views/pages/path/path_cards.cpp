#include "views/pages/path/path_cards.h"

#include "model/base/errors.h"
#include "model/tables/path_columns.h"
#include "model/text/numbers.h"
#include "views/cards/card_grid.h"
#include "views/cards/headlines.h"
#include "views/cards/table_card.h"
#include "views/pages/path/path_bars.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

QString joined(std::span<const std::string> sentences) {
  QStringList texts;
  for (const std::string& sentence : sentences) texts << qt(sentence);
  return texts.join(' ');
}

Card figuresCard(const PathStudy& study) {
  const CriticalPath& path = study.path->path;
  const KindTimes& kinds = path.mean.kinds;
  const auto shareOf = [&](double ns) { return qt(formatPercent(kinds.wholeNs() > 0 ? ns / kinds.wholeNs() : 0)); };
  const bool hasSteps = !study.path->profile->steps.empty();
  std::vector<Headline> headlines = {{hasSteps ? "Measured step" : "Measured run", qt(formatDuration(kinds.wholeNs())),
                                      path.steps.size() > 1 ? qt("the mean of " + formatCount(path.countedSteps) +
                                                                 " of " + countOf(std::ssize(path.steps), "step"))
                                                            : "",
                                      "From the completion of one step to that of the next\nOf three or more, the "
                                      "first is left out, and a last one that was cut off"}};
  if (const Prediction* predicted = study.predicted()) {
    headlines.push_back({"Predicted, about", qt(predicted->predictedText()), "gain: " + qt(predicted->gainText()),
                         "The run replayed with the changes\nOn real runs, expect an error of about 10%"});
  }
  headlines.push_back({"On the device", shareOf(kinds.deviceNs()), "of the path",
                       "Compute, communication, copies and the gaps between them"});
  headlines.push_back(
      {"On the host", shareOf(kinds.hostNs()), "of the path", "Ops, runtime calls, input and the time between ops"});
  headlines.push_back({"Unexplained", shareOf(kinds[PathKind::Unexplained]), "held fixed",
                       "Waiting for something that is not in the trace"});
  return headlinesCard(headlines);
}

void addPredictionCards(const PathStudy& study, bool listsChanges, Cards& cards) {
  const Prediction* predicted = study.predicted();
  if (study.prediction && predicted == nullptr) {
    const absl::Status& status = study.prediction->status();
    cards.push_back(
        paragraphCard("No prediction", lineOf(std::string(status.message())) + ". " + qt(adviceOf(status))));
  }
  const std::vector<std::string> caveats =
      predicted != nullptr ? study.path->caveatsWith(*predicted) : study.path->caveats;
  if (!caveats.empty()) cards.push_back(paragraphCard({}, joined(caveats)));
  if (predicted == nullptr || !listsChanges) return;
  const Columns<Match> columns = matchColumns(Output::Window, *study.path->profile);
  CardTable table = cardTableOf(columns, {});
  for (const Match& match : predicted->matches) table.rows.push_back({.cells = cellsOf(columns, match)});
  cards.push_back(tableCard("Changes", {}, std::move(table), Card::Width::Full));
}

Card gainsCard(const PathStudy& study) {
  constexpr const char* kTitle = "What would a fix gain?";
  if (!study.suggestions) return paragraphCard(kTitle, "Replaying…");
  const RankedGains gains = gainsWorthHaving(*study.suggestions);
  if (gains.predictions.empty()) return paragraphCard(kTitle, joined(gains.notes));
  const Columns<Prediction> columns = suggestionColumns(Output::Window, *study.path->profile);
  CardTable table = cardTableOf(columns, {84, 56});
  table.withBars = true;
  for (const Prediction& one : gains.predictions) {
    const Change& change = one.matches[0].change;
    const QString mark = qt(gains.marks[table.rows.size()]);
    CardTable::Row& row = table.rows.emplace_back(
        CardTable::Row{.cells = cellsOf(columns, one), .note = mark.trimmed(), .action = [change](ViewState& state) {
                         state.tryChange(change);
                       }});
    row.bar[static_cast<size_t>(change.opClass)] = one.gainShare();
  }
  const Card ranked = tableCard(kTitle, "each change alone", std::move(table), Card::Width::Full);
  return gains.notes.empty() ? ranked : stackedCard({ranked, paragraphCard({}, joined(gains.notes))});
}

Card opsCard(const DocumentPath& path) {
  constexpr size_t kMostRows = 12;
  const Profile& profile = *path.profile;
  const StepPath& mean = path.path.mean;
  const Columns<OpOnPath> columns = pathOpColumns(Output::Window, profile, mean.kinds.wholeNs());
  CardTable table = cardTableOf(columns, {84, 60});
  table.withBars = true;
  for (const OpOnPath& one : topOf(mean.ops, kMostRows)) {
    CardTable::Row& row = table.rows.emplace_back(CardTable::Row{.cells = cellsOf(columns, one)});
    const OpClass opClass = one.op ? profile.ops[*one.op].opClass : OpClass::Other;
    row.swatch = opClass;
    row.bar[static_cast<size_t>(opClass)] = one.ns / mean.ops[0].ns;
    if (one.op && !isWork(one.kind)) row.note = qt(titleOf(one.kind)).toLower();
    if (one.op && isWork(one.kind))
      row.action = [change = Change::ofOp(profile.ops[*one.op], Change::kFirstTry)](ViewState& state) {
        state.tryChange(change);
      };
  }
  return tableCard("The path by op", "a share of the path is no promise of a gain", std::move(table),
                   Card::Width::Full);
}

}  // namespace

QString headlineOf(const PathStudy& study) {
  if (const Prediction* predicted = study.predicted())
    return qt((predicted->matches.size() > 1 ? "With these changes, " : "With this change, ") +
              study.path->textOf(*predicted));
  return qt(std::string("What ") + study.path->subject() + " waits for");
}

Cards pathCards(const PathStudy& study, bool listsChanges) {
  Cards cards = {figuresCard(study)};
  addPredictionCards(study, listsChanges, cards);
  cards.push_back(pathBarsCard(study.path, study.predicted()));
  cards.push_back(gainsCard(study));
  cards.push_back(opsCard(*study.path));
  return cards;
}

Card noPathCard(const absl::Status& status) {
  return noticeCard("This profile " + qt(std::string(status.message()) + ". " + adviceOf(status)));
}

}  // namespace opscope
