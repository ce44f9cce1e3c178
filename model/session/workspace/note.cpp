#include "model/session/workspace/note.h"

#include <algorithm>
#include <cmath>

#include "model/digest/ranks/run.h"
#include "model/session/document.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// A joined profile starts with the earliest of its open ranks.
double startNsOf(const Document& document) {
  if (!document.isJoined() || document.openRanks.empty()) return 0;
  const auto& results = document.run->results;
  const auto offsetOf = [](const auto& result) { return result.offsetNs; };
  double open = std::numeric_limits<double>::max();
  for (const size_t index : document.openRanks) open = std::min(open, results[index].offsetNs);
  return open - std::ranges::min_element(results, {}, offsetOf)->offsetNs;
}

std::string fullNameOf(const Profile& profile, const Track& track) {
  return profile.groups[track.group].name + " / " + track.name;
}

}  // namespace

Note Note::onRange(const Document& document, TimeRange range) {
  const Clock& clock = document.profile().clock;
  const double startNs = startNsOf(document);
  return {.span = Span{startNs + clock.toNs(range.begin), startNs + clock.toNs(range.end)}};
}

Note Note::onSlice(const Document& document, SliceId slice) {
  const Profile& profile = document.profile();
  Note note = onRange(document, profile.slices.range(slice));
  note.op = profile.opOf(slice).name;
  note.track = fullNameOf(profile, profile.tracks[profile.trackOf(slice)]);
  return note;
}

std::optional<Note> Note::parse(const Document& document, std::string_view given) {
  const size_t equals = given.find('=');
  if (equals == std::string_view::npos || trimmed(given.substr(equals + 1)).empty()) return std::nullopt;
  const std::string_view place = given.substr(0, equals);
  Note note{validUtf8(given.substr(equals + 1))};
  if (place.starts_with("op:") && place.size() > 3) {
    note.op = place.substr(3);
    return note;
  }
  const std::string_view from = beforeLast(place, ":");
  const std::string_view to = afterLast(place, ":");
  const std::optional<double> fromNs = parseDuration(from.empty() ? "0" : from);
  const std::optional<double> toNs =
      to.empty() ? document.profile().clock.toNs(document.profile().duration) : parseDuration(to);
  if (!contains(place, ":") || !fromNs || !toNs || *toNs < *fromNs) return std::nullopt;
  note.span = {startNsOf(document) + *fromNs, startNsOf(document) + *toNs};
  return note;
}

std::optional<TimeRange> Note::rangeIn(const Document& document) const {
  if (!span || !document.hasTimeline()) return std::nullopt;
  const Profile& profile = document.profile();
  const double startNs = startNsOf(document);
  const double lengthNs = profile.clock.toNs(profile.duration);
  if (span->toNs < startNs || span->fromNs - startNs > lengthNs) return std::nullopt;
  const auto timeOf = [&](double ns) { return profile.clock.fromNs(std::clamp(ns - startNs, 0.0, lengthNs)); };
  return TimeRange{timeOf(span->fromNs), timeOf(span->toNs)};
}

SliceId Note::sliceIn(const Document& document) const {
  constexpr Ticks kRounding = 2;
  const Profile& profile = document.profile();
  const std::optional<TimeRange> range = track.empty() ? std::nullopt : rangeIn(document);
  if (!range) return kNoSlice;
  const Ticks* starts = profile.slices.start.begin();
  for (const Track& one : profile.tracks) {
    if (!track.ends_with(one.name) || fullNameOf(profile, one) != track) continue;
    for (const SliceRange row : one.rows) {
      auto slice = static_cast<SliceId>(
          std::lower_bound(starts + row.begin, starts + row.end, range->begin - kRounding) - starts);
      for (; slice < row.end && starts[slice] <= range->begin + kRounding; ++slice) {
        if (profile.opOf(slice).name == op && std::abs(profile.slices.end(slice) - range->end) <= kRounding)
          return slice;
      }
    }
  }
  return kNoSlice;
}

std::string Note::placeIn(const Document& document) const {
  constexpr size_t kLongestName = 48;
  const Profile& profile = document.profile();
  const std::string name = truncated(printable(shortName(op)), kLongestName);
  const auto unless = [](bool found) { return found ? "" : " (not in this profile)"; };
  if (!span) return name + unless(std::ranges::count(profile.ops, op, &Op::name) > 0);
  const auto timeOf = [&](double ns) {
    return formatTimeAtStep(ns - startNsOf(document),
                            std::max((span->toNs - span->fromNs) / 100, span->toNs > span->fromNs ? 1.0 : 1000.0));
  };
  if (!track.empty()) return name + " at " + timeOf(span->fromNs) + unless(sliceIn(document) != kNoSlice);
  return timeOf(span->fromNs) + (span->toNs > span->fromNs ? " to " + timeOf(span->toNs) : "") +
         unless(rangeIn(document).has_value());
}

Notes mergeNotes(Notes mine, const Notes& base, const Notes& theirs) {
  for (const Note& note : theirs) {
    if (std::ranges::find(base, note) == base.end() && std::ranges::find(mine, note) == mine.end())
      mine.push_back(note);
  }
  return mine;
}

}  // namespace opscope
