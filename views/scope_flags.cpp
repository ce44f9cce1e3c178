#include "views/scope_flags.h"

#include <fmt/ranges.h>

#include <set>

#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/text.h"

namespace opscope {

ScopeFlags::ScopeFlags(FlagReader& flags) : byLaunch_(flags.isSet("launched")) {
  if (flags.isSet("range")) readRange(flags);
  if (flags.isSet("tracks")) readTracks(flags);
  if (byLaunch_ && !fromNs_) flags.fail("--launched needs --range");
  if (flags.isSet("step")) step_ = flags.count("step");
  if (step_ && fromNs_) flags.fail("choose one of --step and --range");
  auto filter = Query::parse(flags.value("filter"));
  if (filter.ok()) {
    filter_ = *std::move(filter);
  } else {
    flags.fail(fmt::format("--filter: {}", std::string(filter.status().message())));
  }
}

void ScopeFlags::readRange(FlagReader& flags) {
  const std::string range = flags.value("range");
  const std::string_view from = beforeLast(range, ":");
  const std::string_view to = afterLast(range, ":");
  fromNs_ = parseDuration(from.empty() ? "0" : from);
  toNs_ = parseDuration(to);
  if (!contains(range, ":") || !fromNs_ || (!toNs_ && !to.empty())) {
    flags.fail(fmt::format("--range takes two times with their units, as in 1.5ms:2s, not \"{}\"", range));
  } else if (toNs_ && *toNs_ <= *fromNs_) {
    flags.fail("--range must end after it starts");
  }
}

void ScopeFlags::readTracks(FlagReader& flags) {
  std::set<TrackId> tracks;
  const std::string list = flags.value("tracks");
  for (const std::string_view item : split(list, ',')) {
    const auto track = parseNumber<TrackId>(item);
    if (!track) return flags.fail("--tracks takes numbers, as in 0,3");
    tracks.insert(*track);
  }
  tracks_.assign(tracks.begin(), tracks.end());
}

std::string ScopeFlags::problemIn(const Profile& profile) const {
  if (profile.isTotals() && profile.hasTimeAxis() && needsSlices())
    return "these options need slices, and a digest has none; open the trace";
  if (step_ && (*step_ < 1 || *step_ > profile.steps.size()))
    return fmt::format("there is no step {}, since it has {}", *step_, countOf(std::ssize(profile.steps), "step"));
  if (!tracks_.empty() && tracks_.back() >= profile.tracks.size())
    return fmt::format("there is no track {}, since it has {}", tracks_.back(),
                       countOf(std::ssize(profile.tracks), "track"));
  if (fromNs_ && !profile.hasTimeline()) return "--range needs a timeline, and this profile has none";
  if (!in(profile).rangeIn(profile).valid())
    return "--range starts after the profile's end at " + formatDuration(profile.clock.toNs(profile.duration));
  return {};
}

Scope ScopeFlags::in(const Profile& profile) const {
  if (step_) return {profile.steps[*step_ - 1].range, tracks_, filter_, true};
  Scope scope{.tracks = tracks_, .filter = filter_};
  if (!fromNs_) return scope;
  const TimeRange range{profile.clock.fromNs(*fromNs_), toNs_ ? profile.clock.fromNs(*toNs_) : profile.duration};
  scope.range = range.clippedTo(profile.range());
  scope.byLaunch = byLaunch_;
  return scope;
}

QStringList argumentsFor(const Scope& scope, const Profile& profile) {
  QStringList arguments;
  const auto step = std::ranges::find(profile.steps, scope.rangeIn(profile), &Step::range);
  if (scope.byLaunch && step != profile.steps.end()) {
    arguments << "--step" << QString::number(step - profile.steps.begin() + 1);
  } else if (scope.rangeIn(profile) != profile.range()) {
    arguments << "--range" << flagValueOf(scope.rangeIn(profile), profile.clock);
    if (scope.byLaunch) arguments << "--launched";
  }
  if (!scope.tracks.empty()) arguments << "--tracks" << qt(fmt::format("{}", fmt::join(scope.tracks, ",")));
  if (!scope.filter.empty()) arguments << "--filter" << qt(scope.filter.text());
  return arguments;
}

}  // namespace opscope
