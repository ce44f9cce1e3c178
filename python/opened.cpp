#include "python/opened.h"

#include <fmt/format.h>

#include "model/base/cancellation.h"
#include "model/base/errors.h"
#include "model/digest/ranks/run.h"
#include "model/session/baselines.h"
#include "model/session/load_whole.h"
#include "model/sql/guide.h"
#include "model/tables/answers/diff_answer.h"
#include "model/tables/answers/path_answer.h"
#include "model/tables/answers/summary_answer.h"
#include "model/text/names.h"
#include "model/text/quoting.h"

namespace opscope::python {
namespace {

template <typename Result>
Result orThrow(absl::StatusOr<Result> result, const std::string& file = {}) {
  if (result.ok()) return *std::move(result);
  const std::string message(result.status().message());
  const std::string advice = adviceOf(result.status());
  if (!file.empty()) throw Error(LoadFailure{file, message, advice});
  throw Error(advice.empty() ? message : message + ". " + advice);
}

}  // namespace

Error::Error(std::string_view message) : std::runtime_error(printable(message)) {}

Error::Error(const LoadFailure& failure)
    : Error(fmt::format("{}: {}. {}", failure.file, failure.cause, failure.advice)) {}

std::vector<std::shared_ptr<const Opened>> Opened::all(const std::string& path, bool joinsRanks,
                                                       const std::string& format, const std::string& stepsFrom,
                                                       Progress& progress) {
  LoadOptions options{.format = format, .inspectable = true};
  if (!stepsFrom.empty()) options.derive.steps = orThrow(StepChoice::parse(stepsFrom));
  options.derive = optionsFor(path, options.derive);
  const Whole whole = joinsRanks ? loadWhole(path, options, progress) : Whole{load(path, options, progress)};
  if (!whole.loaded.failures.empty()) throw Error(whole.loaded.failures[0]);
  std::vector<std::shared_ptr<const Opened>> all;
  all.reserve(whole.loaded.profiles.size());
  for (const Capture& capture : whole.loaded.profiles)
    all.push_back(std::make_shared<Opened>(capture, whole.run, options.derive));
  return all;
}

std::string Opened::summary(std::optional<size_t> top) const {
  const auto summaryOf = [&](const Capture& capture) {
    Summary summary = summarise(capture);
    if (job() != nullptr) addStraggler(*job(), summary.findings);
    return summary;
  };
  return summaryJson({&capture_, 1}, summaryOf, top);
}

std::string Opened::guide() const { return sql::guideText(database_.relations()); }

Rows Opened::table(const std::string& name) const {
  const auto relation = std::ranges::find(database_.relations(), name, &sql::Relation::name);
  // For any other name, SQL has the message.
  return relation != database_.relations().end() ? sql::arrowTableOf(*relation)
                                                 : query("select * from " + sqlQuoted(name, '"'));
}

Rows Opened::query(const std::string& text) const { return sql::arrowTableOf(orThrow(database_.resultOf(text))); }

std::string Opened::whatIf(const std::vector<ChangeOption>& options) const {
  std::vector<Change> changes;
  for (const auto& [option, value] : options) {
    const auto parse =
        option == "speedup" ? Change::speedup : (option == "remove-sync" ? Change::withoutSync : Change::likeMedian);
    changes.push_back(orThrow(parse(value)));
  }
  const auto replays = replays_.of({}, [&] { return orThrow(replaysOf(capture_.profile(), job()), capture_->file); });
  const Prediction changed = orThrow(replays->predict(changes), capture_->file);
  return whatIfJson({replays->graph, replays->path, replays->caveats}, replays->predict({}).value(), changed,
                    changes.empty() ? replays->suggest() : std::vector<Prediction>());
}

std::string Opened::diff(const std::vector<const Opened*>& repeats, const std::string& by, Progress& progress) const {
  const std::optional<GroupBy> grouping = fromId<GroupBy>(by);
  if (!by.empty() && (!grouping || std::ranges::count(kOwnerGroupings, *grouping) == 0))
    throw Error("by takes operator, shape, module, layer, source, annotation or pass");
  Baselines baselines(side(progress));
  for (const Opened* repeat : repeats) baselines.add(repeat->capture_->file, repeat->side(progress));
  if (baselines.empty()) throw Error("give a baseline");
  const Comparison comparison = orThrow(baselines.compare(grouping));
  return diffJson(comparison, {.regressed = comparison.overall.verdict == Verdict::Slower}, std::nullopt);
}

std::vector<Capture> Opened::side(Progress& progress) const {
  if (!run_) return {capture_};
  Document document(capture_);
  document.run = run_;
  LoadResult ranks = sideOf(document, options_, progress);
  if (!ranks.failures.empty()) throw Error(ranks.failures[0]);
  stopIfCancelled();
  return std::move(ranks.profiles);
}

}  // namespace opscope::python
