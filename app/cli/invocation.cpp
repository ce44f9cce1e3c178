#include "app/cli/invocation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <future>

#include "model/analysis/ops/roofline.h"
#include "model/analysis/query/arguments.h"
#include "model/base/errors.h"
#include "model/digest/digest.h"
#include "model/session/formats.h"
#include "model/session/listing.h"
#include "model/session/load_run.h"
#include "model/session/opening.h"
#include "model/session/rules_file.h"
#include "model/session/workspace/workspace_file.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/paths.h"
#include "views/pages/arranging.h"

namespace opscope::cli {
namespace {

constexpr const char* kClearLine = "\r\x1B[K";

}  // namespace

QList<QCommandLineOption> Invocation::commonOptions() {
  QStringList formats;
  for (const Importer& importer : opscope::formats()) formats << importer.id;
  return {{"format", "Read as this format, whatever the content looks like: " + formats.join(", ") + '.', "ID"},
          {"steps-from", "Take steps from auto, markers, annotations, repetition, none or op:REGEX.", "SOURCE"},
          {"rules", "Give ops your own classes, by the rules in this JSON file.", "FILE"},
          {"capture", "Tie graph replays to the captures in this file or folder. May be repeated.", "PATH"},
          {"peak-tflops", "The devices' peak compute, in TFLOP/s.", "N"},
          {"peak-gbps", "Their peak memory bandwidth, in GB/s.", "N"},
          {{"h", "help"}, "Show this help."}};
}

QList<QCommandLineOption> Invocation::scopeOptions() {
  return QList<QCommandLineOption>{
             {"range", "Only this part, counted from the start: 1.5ms:2s. Either end may be left out.", "FROM:TO"},
             {"step", "Only the Nth step, counted from 1, with the device work that it launched.", "N"},
             {"launched", "With --range: the device work that was launched in it, whenever that ran."},
             {"tracks", "Only these tracks, by their numbers from 0 in the timeline's order: 0,3.", "LIST"},
             {"filter",
              "Only the ops that match: words, class:matmul, track:stream, dur>1ms, blocks<108, arg.KEY=VALUE, "
              "/regex/, -TERM.",
              "QUERY"}} +
         profileOptions();
}

QList<QCommandLineOption> Invocation::profileOptions() {
  return {{"profile", "Only the Nth of the profiles that are found, counted from 1.", "N"},
          {"merge", "Add up graph profiles of one graph, weighted by their executions."}};
}

QCommandLineOption Invocation::foldLayersOption() {
  return {"fold-layers", "Make one row, or one node, of the modules of alike layers."};
}

QList<QCommandLineOption> Invocation::tableOptions() {
  return {{"by",
           "Group by name, category, class, type, kernel, scope, shape, source, operator, operator-shape, annotation, "
           "module, pass, blocks, threads or arg.KEY.",
           "KEY"},
          {"arg", "Add a column with this argument, or with blocks or threads. May be repeated.", "KEY"},
          foldLayersOption(),
          {"section", "List device, host, framework, device-spans, host-spans or untimed.", "ID"}};
}

Invocation::Invocation(const QCommandLineParser& parser, const QList<QCommandLineOption>& options,
                       const Streams& streams)
    : parser_(parser), streams_(streams) {
  for (const QCommandLineOption& option : options) known_ << option.names();
  if (parser.positionalArguments().isEmpty()) fail("name a file, a folder, or - for standard input");
  readScope();
  if (isSet("steps-from")) parseStepChoice();
  if (isSet("rules")) readRules();
  readCaptures();
  derive_.peaks = {peak("peak-tflops", 1e12), peak("peak-gbps", 1e9)};
  if (paths().size() == 1 && isWorkspace(paths()[0])) readWorkspace();
}

void Invocation::readScope() {
  FlagValues values;
  for (const char* name : ScopeFlags::kAll) {
    if (isSet(name)) values[name] = {value(name)};
  }
  StoredFlags flags(values);
  scope_ = ScopeFlags(flags);
  for (const std::string& fault : flags.faults) fail(fault);
}

void Invocation::readWorkspace() {
  absl::StatusOr<Workspace> read = opscope::readWorkspace(paths()[0]);
  if (!read.ok()) return failFor({{paths()[0], std::string(read.status().message()), adviceOf(read.status())}});
  workspace_ = *std::move(read);
  derive_ = workspace_->appliedTo(derive_);
  if (workspace_->sumsExecutions) defaults_["merge"] = {};
  if (!workspace_->openRanks.empty()) defaults_["ranks"] = {fmt::format("{}", fmt::join(workspace_->openRanks, ","))};
  if (const auto baselines = workspace_->pathsOf(WorkspaceInput::Role::Baseline); !baselines.empty())
    defaults_["baseline"] = baselines;
  defaults_["view"] = {workspace_->arrangement.view.empty() ? "overview" : workspace_->arrangement.view};
}

void Invocation::followPage(std::string_view view) {
  const ViewSpec* page = pageOfView(view);
  if (!workspace_ || page == nullptr || failed_) return;
  FlagValues flags = workspace_->arrangement.pages[std::string(page->id)];
  if (std::ranges::any_of(ScopeFlags::kOfTime, [&](const char* name) { return isGiven(name); })) {
    for (const char* name : ScopeFlags::kOfTime) flags.erase(name);
  }
  // A workspace says what is shown. It chooses no file to read or write.
  for (const char* name : {"o", "output", "format", "rules", "capture", "baseline", "json", "csv"}) flags.erase(name);
  defaults_.merge(flags);
  readScope();
}

FlagValues Invocation::given(const QList<QCommandLineOption>& options) const {
  FlagValues flags;
  for (const QCommandLineOption& option : options) {
    const QString name = option.names().last();
    if (isGiven(name))
      flags[name.toStdString()] = option.valueName().isEmpty() ? std::vector<std::string>() : values(name);
  }
  return flags;
}

std::string Invocation::value(const QString& option) const {
  if (isGiven(option)) return parser_.value(option).toStdString();
  return values(option).empty() ? "" : values(option).back();
}

std::vector<std::string> Invocation::paths() const {
  std::vector<std::string> paths;
  for (const QString& path : parser_.positionalArguments()) paths.push_back(nativePath(path));
  return paths;
}

std::vector<std::string> Invocation::values(const QString& option) const {
  if (!isGiven(option))
    return isSet(option) ? defaults_.find(option.toStdString())->second : std::vector<std::string>();
  std::vector<std::string> all;
  for (const QString& one : parser_.values(option)) all.push_back(nativePath(one));
  return all;
}

void Invocation::parseStepChoice() {
  auto choice = StepChoice::parse(value("steps-from"));
  if (!choice.ok()) return fail("--steps-from " + std::string(choice.status().message()));
  derive_.steps = *std::move(choice);
}

void Invocation::readRules() {
  const std::vector<std::string> files = values("rules");
  if (files.size() > 1) return fail("--rules takes one file; put all the rules into it");
  auto rules = readRulesFile(files[0]);
  if (!rules.ok())
    return failFor({{"--rules " + files[0], std::string(rules.status().message()), adviceOf(rules.status())}});
  derive_.classes = *std::move(rules);
}

void Invocation::readCaptures() {
  derive_.captures = values("capture");
  for (const std::string& path : derive_.captures) {
    std::error_code ignored;
    if (isPipe(path) || !std::filesystem::exists(storedPathOf(path), ignored))
      fail(fmt::format("--capture {}: there is no such file or folder", path));
  }
}

std::optional<double> Invocation::peak(const QString& option, double unit) {
  const std::optional<double> given = parsePeak(value(option), unit);
  if (isSet(option) && !given) fail(fmt::format("--{} takes a positive number", option.toStdString()));
  return given;
}

std::optional<GroupBy> Invocation::folded(std::optional<GroupBy> by) {
  if (!isSet("fold-layers")) return by;
  if (by && by != GroupBy::Module && by != GroupBy::Layer) fail("--fold-layers goes with --by module");
  return GroupBy::Layer;
}

Grouping Invocation::grouping() {
  if (isArgumentName(value("by")) && !isSet("fold-layers")) return Grouping(value("by"));
  return folded(choice("by", kGroupings)).value_or(GroupBy::Name);
}

std::vector<std::string> Invocation::shownArguments() const {
  std::vector<std::string> names;
  for (const std::string& key : isSet("arg") ? values("arg") : std::vector<std::string>()) {
    const std::string name = argumentNamed(key);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

std::vector<std::string> Invocation::namedArguments() const {
  std::vector<std::string> names = shownArguments();
  if (isArgumentName(value("by"))) names.push_back(value("by"));
  return names;
}

std::string Invocation::problemWithArguments(const Profile& profile) const {
  absl::Status status = checkQuery(profile, filter());
  for (const std::string& name : namedArguments()) status.Update(requireArgument(profile, name));
  return std::string(status.message());
}

std::optional<size_t> Invocation::count(const QString& option) {
  if (!isSet(option)) return std::nullopt;
  const auto number = parseNumber<size_t>(value(option));
  if (!number) fail(fmt::format("--{} takes a whole number, not \"{}\"", option.toStdString(), value(option)));
  return number;
}

std::optional<size_t> Invocation::indexAmong(const QString& option, const std::vector<std::string_view>& ids) {
  if (!isSet(option)) return std::nullopt;
  const auto found = std::ranges::find(ids, value(option));
  if (found != ids.end()) return found - ids.begin();
  fail(fmt::format("--{} takes one of {}, not \"{}\"", option.toStdString(), fmt::join(ids, ", "), value(option)));
  return std::nullopt;
}

void Invocation::readEach(const std::vector<std::string>& paths, LoadOptions options,
                          const std::function<void(const Capture&)>& visit) {
  options.format = value("format");
  options.derive = derive_;
  // A doubtful word may be an argument's key, which the message should then suggest.
  options.inspectable = options.inspectable || !filter().argumentTerms().empty() || !filter().doubtfulWords().empty() ||
                        !namedArguments().empty();
  options.takeEach = [&](const Capture& profile) {
    for (const std::string& warning : profile->warnings) report(fmt::format("{}: warning: {}", profile->file, warning));
    if (profile.digest() != nullptr && profile.digest()->isFromFile() && derive_.steps.source &&
        derive_.steps.source != profile->stepSource)
      report(profile->file + ": warning: A digest keeps the steps that it was made with, whatever --steps-from says.");
    if (fitsScope(*profile)) visit(profile);
  };
  for (const std::string& path : paths) {
    LoadResult result;
    withProgress([&](Progress& progress) { result = opscope::load(path, options, progress); });
    failFor(result.failures);
    std::ranges::for_each(result.profiles, options.takeEach);
  }
}

void Invocation::forEachProfile(const std::function<void(const Capture&)>& visit) {
  if (isSet("merge") || isSet("profile")) {
    std::ranges::for_each(load(), visit);
  } else if (!failed_) {
    readEach(paths(), {}, visit);
  }
}

Profiles Invocation::load(const std::vector<std::string>& paths, LoadOptions options) {
  Profiles profiles;
  const std::optional<size_t> chosen = count("profile");
  if (failed_) return profiles;
  const bool digestsTheSum = isSet("merge") && std::exchange(options.asDigests, false);
  readEach(paths, std::move(options), [&](const Capture& profile) { profiles.push_back(profile); });
  if (isSet("merge")) profiles = merged(profiles);
  if (digestsTheSum && !profiles.empty()) profiles[0] = Capture(profiles[0].asDigest());
  if (!chosen || profiles.empty()) return profiles;
  if (*chosen >= 1 && *chosen <= profiles.size()) return {profiles[*chosen - 1]};
  fail(fmt::format("--profile takes a number from 1 to {}", profiles.size()));
  return {};
}

Profiles Invocation::merged(const Profiles& profiles) {
  if (failed_) return {};
  LoadResult sum = sumOfExecutions(profiles);
  for (const LoadFailure& failure : sum.failures) fail(fmt::format("{} {}.", failure.file, failure.cause));
  return std::move(sum.profiles);
}

Capture Invocation::onlyOne(const Profiles& profiles, std::string_view user) {
  if (profiles.size() > 1) {
    fail(fmt::format("{} one profile, but there are {}; name one file, such as {}, or choose with --profile N", user,
                     profiles.size(), profiles[0]->file));
  }
  return failed_ || profiles.empty() ? Capture() : profiles[0];
}

std::shared_ptr<const Run> Invocation::loadRanks() {
  if (failed_) return nullptr;
  LoadedRun loaded;
  withProgress(
      [&](Progress& progress) { loaded = loadRun(paths(), {.format = value("format"), .derive = derive_}, progress); });
  for (const std::string& warning : loaded.run.warnings) report("warning: " + warning);
  failFor(loaded.failures);
  if (loaded.run.ranks.size() >= 2) return std::make_shared<const Run>(std::move(loaded.run));
  if (!failed_) fail("ranks are held against each other, so name two or more, or the folder that holds them");
  return nullptr;
}

void Invocation::requireGrouping(GroupBy by, const Profile& profile) {
  if (opscope::needsSlices(by, profile))
    fail(fmt::format("{}: --by {} needs slices, and a digest has none; open the trace", profile.file, idOf(by)));
}

void Invocation::withProgress(const std::function<void(Progress&)>& work) {
  Progress progress;
  auto working =
      std::async(streams_.showProgress ? std::launch::async : std::launch::deferred, [&] { work(progress); });
  while (working.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout) {
    streams_.err << kClearLine << progress.describe() << std::flush;
  }
  if (streams_.showProgress) streams_.err << kClearLine;
  working.get();
}

void Invocation::failFor(const std::vector<LoadFailure>& failures) {
  for (const LoadFailure& failure : failures) {
    fail(fmt::format("{}: {}.", failure.file, failure.cause));
    if (!failure.advice.empty()) streams_.err << "  " << printable(failure.advice) << '\n';
  }
}

bool Invocation::fitsScope(const Profile& profile) {
  std::string problem = scope_.problemIn(profile);
  if (problem.empty()) problem = problemWithArguments(profile);
  if (!problem.empty()) fail(profile.file + ": " + problem);
  return problem.empty();
}

void Invocation::fail(std::string_view message) {
  report(message);
  failed_ = true;
}

void Invocation::failUnless(const absl::Status& status) {
  if (!status.ok()) fail(std::string(status.message()));
}

void Invocation::report(std::string_view message) const {
  streams_.err << (streams_.showProgress ? kClearLine : "") + ("opscope: " + printable(message)) + '\n';
}

}  // namespace opscope::cli
