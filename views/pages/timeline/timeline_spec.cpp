#include "views/pages/timeline/timeline_spec.h"

#include <fmt/format.h>

#include <array>
#include <memory>

#include "model/session/document_path.h"
#include "model/tables/data_tables.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/pages/timeline/timeline_figure.h"
#include "views/pages/timeline/timeline_view.h"

namespace opscope {
namespace {

constexpr auto kFlags =
    std::to_array<Flag>({{"mark", "marks this range. May be repeated.", "FROM:TO"},
                         {"flip", "folds or unfolds these groups and tracks, as in g0,t3.", "LANES"},
                         {"pin", "keeps these tracks and series at the top, as in t3,s1.", "LANES"},
                         {"fold-libraries", "shows a run of library frames as one."},
                         {"light-path", "lights the critical path, and dims the rest."},
                         {"scroll", "starts this far down.", "N"}});
constexpr auto kLaneLetters = std::to_array<FlagChoice<Lane::Kind>>(
    {{"g", Lane::Kind::Group}, {"t", Lane::Kind::Track}, {"s", Lane::Kind::Series}});

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const Scope& scope = options.scope;
  const auto own = options.as<TimelineOptions>();
  TimelineSetting setting{.range = scope.rangeIn(profile), .lanes = Lanes(document, own.lanes)};
  setting.scroll = std::clamp(own.scroll, 0, std::max(setting.lanes.scrollingHeight() - Lane::kOneRowHeight, 0));
  for (const Mark& mark : own.marks) setting.marks.push_back({.range = mark.range, .kept = true});
  if (const auto path = own.lightsPath ? document.path().value_or(nullptr) : nullptr) setting.highlight = path->slices;
  if (!scope.filter.empty()) setting.highlight = std::make_shared<const SliceSet>(search(profile, scope.filter));
  Figure figure = timelineFigure(document, setting);
  figure.subtitle = figureOf(profile, {.range = scope.range, .filter = scope.filter}).subtitle;
  figure.data = slicesData(profile, scope);
  return figure;
}

std::vector<LaneId> readLanes(FlagReader& flags, const char* name) {
  std::vector<LaneId> lanes;
  const std::string list = flags.value(name);
  for (const std::string_view item : split(list, ',')) {
    if (item.empty()) continue;
    const auto kind = std::ranges::find(kLaneLetters, item.substr(0, 1), &FlagChoice<Lane::Kind>::id);
    const auto index = parseNumber<uint32_t>(item.substr(1));
    if (kind == kLaneLetters.end() || !index) {
      flags.fail(fmt::format("--{} takes groups, tracks and series by number, as in g0,t3,s1", name));
      return {};
    }
    lanes.push_back({kind->value, *index});
  }
  return lanes;
}

std::vector<Mark> readMarks(FlagReader& flags, const Profile& profile) {
  std::vector<Mark> marks;
  for (const std::string& mark : flags.values("mark")) {
    const auto from = parseDuration(beforeLast(mark, ":"));
    const auto to = parseDuration(afterLast(mark, ":"));
    if (!from || !to || *to < *from) {
      flags.fail("--mark takes two times with their units, as in 1.5ms:2s");
      return {};
    }
    const TimeRange range =
        TimeRange{profile.clock.fromNs(*from), profile.clock.fromNs(*to)}.clippedTo(profile.range());
    if (range.valid()) marks.push_back({.range = range, .kept = true});
  }
  return marks;
}

std::any readFlags(FlagReader& flags, const Profile& profile) {
  return TimelineOptions{.marks = readMarks(flags, profile),
                         .lanes = {.flipped = readLanes(flags, "flip"),
                                   .pinned = readLanes(flags, "pin"),
                                   .librariesFolded = flags.isSet("fold-libraries")},
                         .scroll = flags.count("scroll"),
                         .lightsPath = flags.isSet("light-path")};
}

QString listOf(const std::vector<LaneId>& lanes) {
  QStringList items;
  for (const LaneId lane : lanes) items << flagValueOf(kLaneLetters, lane.kind) + QString::number(lane.index);
  return items.join(',');
}

QStringList writeFlags(const ViewOptions& options, const Profile& profile) {
  const auto own = options.as<TimelineOptions>();
  QStringList flags;
  for (const Mark& mark : own.marks) flags << "--mark" << flagValueOf(mark.range, profile.clock);
  if (!own.lanes.flipped.empty()) flags << "--flip" << listOf(own.lanes.flipped);
  if (!own.lanes.pinned.empty()) flags << "--pin" << listOf(own.lanes.pinned);
  if (own.lanes.librariesFolded) flags << "--fold-libraries";
  if (own.lightsPath) flags << "--light-path";
  if (own.scroll > 0) flags << "--scroll" << QString::number(own.scroll);
  return flags;
}

}  // namespace

constexpr ViewSpec kTimelineView = {
    .id = "timeline",
    .title = "Timeline",
    .hasData = [](const Document& document) { return document.hasTimeline(); },
    .figure = draw,
    .window = {.make = makePage<TimelineView>,
               .key = "Ctrl+2",
               .order = 20,
               .shows = Evidence::Place::Timeline,
               .showsHits = true},
    .report = {.order = 60},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
