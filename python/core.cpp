// What python/opscope is built on. Answers cross as the JSON that the subcommands print.

#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <future>

#include "model/base/cancellation.h"
#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/digest/ranks/run.h"
#include "model/session/baselines.h"
#include "model/session/load_whole.h"
#include "model/session/replays.h"
#include "model/sql/arrow.h"
#include "model/sql/guide.h"
#include "model/tables/answers/diff_answer.h"
#include "model/tables/answers/path_answer.h"
#include "model/tables/answers/summary_answer.h"
#include "model/text/names.h"
#include "model/text/quoting.h"

namespace py = pybind11;

namespace opscope {
namespace {

struct Error : std::runtime_error {
  explicit Error(std::string_view message) : std::runtime_error(printable(message)) {}
  explicit Error(const LoadFailure& failure)
      : std::runtime_error(printable(fmt::format("{}: {}. {}", failure.file, failure.cause, failure.advice))) {}
};

template <typename Result>
Result orThrow(absl::StatusOr<Result> result, const std::string& file = {}) {
  if (result.ok()) return *std::move(result);
  const std::string message(result.status().message());
  const std::string advice = adviceOf(result.status());
  if (!file.empty()) throw Error(LoadFailure{file, message, advice});
  throw Error(advice.empty() ? message : message + ". " + advice);
}

// The work has a thread of its own, so that this one can let Python handle Ctrl+C.
template <typename Work>
auto interruptibly(Work work) {
  Progress progress;
  auto outcome = std::async(std::launch::async, [&] {
    const CancellationScope scope(&progress.cancelled);
    try {
      return work(progress);
    } catch (const LimitExceeded& limit) {
      throw Error(fmt::format("the run {}.", limit.what()));
    }
  });
  const auto isDone = [&] {
    const py::gil_scoped_release released;
    return outcome.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!isDone()) {
    if (PyErr_CheckSignals() == 0) continue;
    progress.cancelled = true;
    const py::error_already_set interruption;
    while (!isDone()) {
    }
    throw interruption;
  }
  return outcome.get();
}

struct Rows {
  std::shared_ptr<const sql::ArrowTable> table;

  py::capsule stream() const { return {sql::newArrowStream(table), "arrow_array_stream", sql::freeArrowStream}; }
};

// An option of `whatif`, without its dashes, and its value.
using ChangeOption = std::pair<std::string, std::string>;

class Opened {
 public:
  Opened(Capture capture, std::shared_ptr<const Run> run, DeriveOptions options)
      : capture_(std::move(capture)), run_(std::move(run)), options_(std::move(options)), database_(capture_) {}

  const Profile& profile() const { return *capture_; }

  std::string summary(std::optional<size_t> top) const {
    return interruptibly([&](Progress& /*progress*/) {
      const auto summaryOf = [&](const Capture& capture) {
        Summary summary = summarise(capture);
        if (job() != nullptr) addStraggler(*job(), summary.findings);
        return summary;
      };
      return summaryJson({&capture_, 1}, summaryOf, top);
    });
  }

  std::string guide() const { return sql::guideText(database_.relations()); }

  Rows table(const std::string& name) const {
    const auto relation = std::ranges::find(database_.relations(), name, &sql::Relation::name);
    return interruptibly([&](Progress& /*progress*/) {
      // For any other name, SQL has the message.
      return Rows{relation != database_.relations().end() ? sql::arrowTableOf(*relation)
                                                          : resultOf("select * from " + sqlQuoted(name, '"'))};
    });
  }

  Rows query(const std::string& text) const {
    return interruptibly([&](Progress& /*progress*/) { return Rows{resultOf(text)}; });
  }

  std::string whatIf(const std::vector<ChangeOption>& options) const {
    std::vector<Change> changes;
    for (const auto& [option, value] : options) {
      const auto parse =
          option == "speedup" ? Change::speedup : (option == "remove-sync" ? Change::withoutSync : Change::likeMedian);
      changes.push_back(orThrow(parse(value)));
    }
    return interruptibly([&](Progress& /*progress*/) {
      const auto replays =
          replays_.of({}, [&] { return orThrow(replaysOf(capture_.profile(), job()), capture_->file); });
      const Prediction changed = orThrow(replays->predict(changes), capture_->file);
      return whatIfJson({replays->graph, replays->path, replays->caveats}, replays->predict({}).value(), changed,
                        changes.empty() ? replays->suggest() : std::vector<Prediction>());
    });
  }

  std::string diff(const std::vector<const Opened*>& repeats, const std::string& by) const {
    const std::optional<GroupBy> grouping = fromId<GroupBy>(by);
    if (!by.empty() && (!grouping || std::ranges::count(kOwnerGroupings, *grouping) == 0))
      throw Error("by takes operator, shape, module, layer, source, annotation or pass");
    return interruptibly([&](Progress& progress) {
      Baselines baselines(side(progress));
      for (const Opened* repeat : repeats) baselines.add(repeat->capture_->file, repeat->side(progress));
      if (baselines.empty()) throw Error("give a baseline");
      const Comparison comparison = orThrow(baselines.compare(grouping));
      return diffJson(comparison, {.regressed = comparison.overall.verdict == Verdict::Slower}, std::nullopt);
    });
  }

 private:
  const Run* job() const { return run_ ? run_.get() : capture_.job().get(); }

  std::shared_ptr<const sql::ArrowTable> resultOf(const std::string& text) const {
    return sql::arrowTableOf(orThrow(database_.resultOf(text)));
  }

  std::vector<Capture> side(Progress& progress) const {
    if (!run_) return {capture_};
    Document document(capture_);
    document.run = run_;
    LoadResult ranks = sideOf(document, options_, progress);
    if (!ranks.failures.empty()) throw Error(ranks.failures[0]);
    stopIfCancelled();
    return std::move(ranks.profiles);
  }

  Capture capture_;
  std::shared_ptr<const Run> run_;
  DeriveOptions options_;
  sql::Database database_;
  mutable Memo<Replays> replays_;
};

std::vector<std::shared_ptr<Opened>> open(const std::string& path, bool joinsRanks, const std::string& format,
                                          const std::string& stepsFrom) {
  LoadOptions options{.format = format, .inspectable = true};
  if (!stepsFrom.empty()) options.derive.steps = orThrow(StepChoice::parse(stepsFrom));
  return interruptibly([&](Progress& progress) {
    const Whole whole = joinsRanks ? loadWhole(path, options, progress) : Whole{load(path, options, progress)};
    if (!whole.loaded.failures.empty()) throw Error(whole.loaded.failures[0]);
    std::vector<std::shared_ptr<Opened>> all;
    all.reserve(whole.loaded.profiles.size());
    for (const Capture& capture : whole.loaded.profiles)
      all.push_back(std::make_shared<Opened>(capture, whole.run, options.derive));
    return all;
  });
}

}  // namespace
}  // namespace opscope

PYBIND11_MODULE(_core, module) {
  using namespace opscope;
  module.attr("version") = OPSCOPE_VERSION;
  const py::exception<Error>& error = py::register_exception<Error>(module, "Error");
  error.attr("__module__") = "opscope";
  error.attr("__doc__") = "Bad input, with the command line's message.";
  py::class_<Rows>(module, "Rows")
      .def("stream", &Rows::stream)
      .def("count", [](const Rows& rows) { return sql::rowCountOf(*rows.table); })
      .def("columns", [](const Rows& rows) { return sql::columnNamesOf(*rows.table); });
  py::class_<Opened, std::shared_ptr<Opened>>(module, "Opened")
      .def("format", [](const Opened& opened) { return opened.profile().format; })
      .def("warnings",
           [](const Opened& opened) {
             std::vector<std::string> warnings = opened.profile().warnings;
             std::ranges::transform(warnings, warnings.begin(), printable);
             return warnings;
           })
      .def("file", [](const Opened& opened) { return py::bytes(opened.profile().file); })
      .def("summary", &Opened::summary)
      .def("guide", &Opened::guide)
      .def("table", &Opened::table)
      .def("query", &Opened::query)
      .def("what_if", &Opened::whatIf)
      .def("diff", &Opened::diff);
  module.def("open", &opscope::open);
}
