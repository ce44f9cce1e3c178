#include "app/cli/invocation.h"

#include <fmt/format.h>

#include <future>

#include "model/analysis/merge.h"
#include "model/import/importer.h"
#include "model/import/load.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::cli {

QList<QCommandLineOption> Invocation::commonOptions() {
  QStringList formats;
  for (const Importer& importer : importers()) formats << importer.id;
  return {{"range", "Only this part, counted from the start: 1.5ms:2s. Either end may be left out.", "FROM:TO"},
          {"filter", "Only the ops that match: words, class:matmul, track:stream, dur>1ms, /regex/.", "QUERY"},
          {"format", "Read as this format, whatever the content looks like: " + formats.join(", ") + '.', "ID"},
          {"profile", "Only the Nth of the profiles that are found, counted from 1.", "N"},
          {"merge", "Add up graph profiles of one graph, weighted by their executions."},
          {{"h", "help"}, "Show this help."}};
}

QList<QCommandLineOption> Invocation::tableOptions() {
  return {{"by",
           "Group by name, category, class, type, kernel, scope, shape, source, operator, annotation, module or pass.",
           "KEY"},
          {"section", "List device, host, framework, device-spans, host-spans or untimed.", "ID"}};
}

Invocation::Invocation(const QCommandLineParser& parser, const Streams& streams) : parser_(parser), streams_(streams) {
  if (parser.positionalArguments().isEmpty()) fail("name a file, a folder, or - for standard input");
  if (isSet("range")) parseRange();
  auto filter = Query::parse(value("filter"));
  if (filter.ok()) {
    filter_ = *std::move(filter);
  } else {
    fail(fmt::format("--filter: {}", std::string(filter.status().message())));
  }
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

Profiles Invocation::load() {
  Profiles profiles;
  const std::optional<size_t> chosen = count("profile");
  if (failed_) return profiles;
  for (const QString& path : parser_.positionalArguments()) loadPath(path.toStdString(), profiles);
  if (isSet("merge")) profiles = merged(profiles);
  if (!chosen || profiles.empty()) return profiles;
  if (*chosen >= 1 && *chosen <= profiles.size()) return {profiles[*chosen - 1]};
  fail(fmt::format("--profile takes a number from 1 to {}", profiles.size()));
  return {};
}

Profiles Invocation::merged(const Profiles& profiles) {
  if (failed_ || profiles.empty()) return {};
  std::shared_ptr<const Profile> sum = profiles[0];
  for (const auto& profile : std::span(profiles).subspan(1)) {
    auto next = mergeExecutions(*sum, *profile);
    if (!next.ok()) {
      fail(fmt::format("{} {}.", profile->file, std::string(next.status().message())));
      return {};
    }
    sum = std::make_shared<const Profile>(*std::move(next));
  }
  return {sum};
}

void Invocation::loadPath(const std::string& path, Profiles& profiles) {
  Progress progress;
  auto loading = std::async(streams_.showProgress ? std::launch::async : std::launch::deferred,
                            [&] { return opscope::load(path, {.format = value("format")}, progress); });
  while (loading.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout) {
    streams_.err << "\r\x1B[K" << progress.describe() << std::flush;
  }
  if (streams_.showProgress) streams_.err << "\r\x1B[K";
  const LoadResult result = loading.get();
  for (const LoadFailure& failure : result.failures) {
    fail(fmt::format("{}: {}.", failure.file, failure.cause));
    if (!failure.advice.empty()) streams_.err << "  " << printable(failure.advice) << '\n';
  }
  for (const auto& profile : result.profiles) {
    for (const std::string& warning : profile->warnings) report(fmt::format("{}: warning: {}", profile->file, warning));
    if (fromNs_ && !profile->hasTimeline()) {
      fail(fmt::format("{}: --range needs a timeline, and this profile has none", profile->file));
    } else if (scopeIn(*profile).rangeIn(*profile).valid()) {
      profiles.push_back(profile);
    } else {
      fail(fmt::format("{}: --range starts after the profile's end at {}", profile->file,
                       formatDuration(profile->clock.toNs(profile->duration))));
    }
  }
}

Scope Invocation::scopeIn(const Profile& profile) const {
  Scope scope{.filter = filter_};
  if (!fromNs_) return scope;
  const TimeRange range{profile.clock.fromNs(*fromNs_), toNs_ ? profile.clock.fromNs(*toNs_) : profile.duration};
  scope.range = range.clippedTo(profile.range());
  return scope;
}

void Invocation::fail(std::string_view message) {
  report(message);
  failed_ = true;
}

void Invocation::report(std::string_view message) const { streams_.err << "opscope: " << printable(message) << '\n'; }

}  // namespace opscope::cli
