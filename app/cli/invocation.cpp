#include "app/cli/invocation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <future>
#include <set>

#include "model/analysis/ops/roofline.h"
#include "model/analysis/query/arguments.h"
#include "model/base/errors.h"
#include "model/digest/digest.h"
#include "model/session/formats.h"
#include "model/session/listing.h"
#include "model/session/load_run.h"
#include "model/session/opening.h"
#include "model/session/rules_file.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/paths.h"

namespace opscope::cli {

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
  if (isSet("range")) parseRange();
  if (isSet("tracks")) parseTracks();
  if (isSet("steps-from")) parseStepChoice();
  if (isSet("rules")) readRules();
  readCaptures();
  derive_.peaks = {peak("peak-tflops", 1e12), peak("peak-gbps", 1e9)};
  if (isSet("launched") && !fromNs_) fail("--launched needs --range");
  step_ = count("step");
  if (step_ && fromNs_) fail("choose one of --step and --range");
  auto filter = Query::parse(value("filter"));
  if (filter.ok()) {
    filter_ = *std::move(filter);
  } else {
    fail(fmt::format("--filter: {}", std::string(filter.status().message())));
  }
}

std::vector<std::string> Invocation::paths() const {
  std::vector<std::string> paths;
  for (const QString& path : parser_.positionalArguments()) paths.push_back(nativePath(path));
  return paths;
}

std::vector<std::string> Invocation::values(const QString& option) const {
  std::vector<std::string> all;
  for (const QString& one : parser_.values(option)) all.push_back(nativePath(one));
  return all;
}

void Invocation::parseTracks() {
  std::set<TrackId> tracks;
  const std::string list = value("tracks");
  for (const std::string_view item : split(list, ',')) {
    const auto track = parseNumber<TrackId>(item);
    if (!track) return fail("--tracks takes numbers, as in 0,3");
    tracks.insert(*track);
  }
  tracks_.assign(tracks.begin(), tracks.end());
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
  absl::Status status = checkQuery(profile, filter_);
  for (const std::string& name : namedArguments()) status.Update(requireArgument(profile, name));
  return std::string(status.message());
}

void Invocation::parseRange() {
  const std::string range = value("range");
  const std::string_view from = beforeLast(range, ":");
  const std::string_view to = afterLast(range, ":");
  fromNs_ = parseDuration(from.empty() ? "0" : from);
  toNs_ = parseDuration(to);
  if (!contains(range, ":") || !fromNs_ || (!toNs_ && !to.empty())) {
    fail(fmt::format("--range takes two times with their units, as in 1.5ms:2s, not \"{}\"", range));
  } else if (toNs_ && *toNs_ <= *fromNs_) {
    fail("--range must end after it starts");
  }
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

Profiles Invocation::load(const std::vector<std::string>& paths, LoadOptions options) {
  Profiles profiles;
  const std::optional<size_t> chosen = count("profile");
  if (failed_) return profiles;
  options.format = value("format");
  options.derive = derive_;
  // A doubtful word may be an argument's key, which the message should then suggest.
  options.inspectable = options.inspectable || !filter_.argumentTerms().empty() || !filter_.doubtfulWords().empty() ||
                        !namedArguments().empty();

  const bool digestsTheSum = isSet("merge") && std::exchange(options.asDigests, false);
  for (const std::string& path : paths) {
    LoadResult result;
    withProgress([&](Progress& progress) { result = opscope::load(path, options, progress); });
    failFor(result.failures);
    for (const auto& profile : result.profiles) {
      for (const std::string& warning : profile->warnings)
        report(fmt::format("{}: warning: {}", profile->file, warning));
      if (profile.digest() != nullptr && profile.digest()->isFromFile() && derive_.steps.source &&
          derive_.steps.source != profile->stepSource)
        report(profile->file +
               ": warning: A digest keeps the steps that it was made with, whatever --steps-from says.");
      if (fitsScope(*profile)) profiles.push_back(profile);
    }
  }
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
    streams_.err << "\r\x1B[K" << progress.describe() << std::flush;
  }
  if (streams_.showProgress) streams_.err << "\r\x1B[K";
  working.get();
}

void Invocation::failFor(const std::vector<LoadFailure>& failures) {
  for (const LoadFailure& failure : failures) {
    fail(fmt::format("{}: {}.", failure.file, failure.cause));
    if (!failure.advice.empty()) streams_.err << "  " << printable(failure.advice) << '\n';
  }
}

bool Invocation::fitsScope(const Profile& profile) {
  std::string problem;
  if (profile.isTotals() && profile.hasTimeAxis() && needsSlices()) {
    problem = "these options need slices, and a digest has none; open the trace";
  } else if (step_ && (*step_ < 1 || *step_ > profile.steps.size())) {
    problem = fmt::format("there is no step {}, since it has {}", *step_, countOf(std::ssize(profile.steps), "step"));
  } else if (!tracks_.empty() && tracks_.back() >= profile.tracks.size()) {
    problem = fmt::format("there is no track {}, since it has {}", tracks_.back(),
                          countOf(std::ssize(profile.tracks), "track"));
  } else if (fromNs_ && !profile.hasTimeline()) {
    problem = "--range needs a timeline, and this profile has none";
  } else if (!scopeIn(profile).rangeIn(profile).valid()) {
    problem = "--range starts after the profile's end at " + formatDuration(profile.clock.toNs(profile.duration));
  } else {
    problem = problemWithArguments(profile);
  }
  if (!problem.empty()) fail(profile.file + ": " + problem);
  return problem.empty();
}

Scope Invocation::scopeIn(const Profile& profile) const {
  if (step_) return {profile.steps[*step_ - 1].range, tracks_, filter_, true};
  Scope scope{.tracks = tracks_, .filter = filter_};
  if (!fromNs_) return scope;
  const TimeRange range{profile.clock.fromNs(*fromNs_), toNs_ ? profile.clock.fromNs(*toNs_) : profile.duration};
  scope.range = range.clippedTo(profile.range());
  scope.byLaunch = isSet("launched");
  return scope;
}

void Invocation::fail(std::string_view message) {
  report(message);
  failed_ = true;
}

void Invocation::failUnless(const absl::Status& status) {
  if (!status.ok()) fail(std::string(status.message()));
}

void Invocation::report(std::string_view message) const { streams_.err << "opscope: " << printable(message) << '\n'; }

}  // namespace opscope::cli
