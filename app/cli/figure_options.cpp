#include "app/cli/figure_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QRegularExpression>

#include "model/analysis/ops/roofline.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/text.h"

namespace opscope::cli {
namespace {

using Ids = std::vector<std::string_view>;

// Each in the order of its enum.
Ids basisIds() { return {"calls", "scopes"}; }
Ids colouringIds() { return {"thread", "duration", "order"}; }
Ids heatIds() { return {"late", "waited", "step"}; }
constexpr std::string_view kLaneLetters = "gts";

template <typename Enum>
std::optional<Enum> enumOf(Invocation& invocation, const char* option, const Ids& ids) {
  const auto index = invocation.indexAmong(option, ids);
  return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
}

std::vector<Lane> lanesOf(Invocation& invocation, const char* option) {
  std::vector<Lane> lanes;
  const std::string list = invocation.value(option);
  for (const std::string_view item : split(list, ',')) {
    if (item.empty()) continue;
    const size_t kind = kLaneLetters.find(item[0]);
    const auto index = parseNumber<uint32_t>(item.substr(1));
    if (kind == std::string_view::npos || !index) {
      invocation.fail(fmt::format("--{} takes groups, tracks and series by number, as in g0,t3,s1", option));
      return {};
    }
    lanes.push_back({static_cast<Lane::Kind>(kind), *index});
  }
  return lanes;
}

QString listOf(const std::vector<Lane>& lanes) {
  QStringList items;
  for (const Lane& lane : lanes) items << kLaneLetters[static_cast<size_t>(lane.kind)] + QString::number(lane.index);
  return items.join(',');
}

// Exact, in the largest unit that keeps it so.
QString timeText(Ticks ticks, const Clock& clock) {
  for (const auto& [symbol, ns] : {std::pair("s", 1'000'000'000), {"ms", 1'000'000}, {"us", 1000}}) {
    const Ticks unit = clock.ticksPerNs * ns;
    if (ticks % unit == 0) return QString::number(ticks / unit) + symbol;
  }
  return qt(formatPlain(clock.toNs(ticks))) + "ns";
}

QString rangeText(TimeRange range, const Clock& clock) {
  return timeText(range.begin, clock) + ':' + timeText(range.end, clock);
}

QStringList argumentsFor(const Scope& scope, const Profile& profile) {
  QStringList arguments;
  const auto step = std::ranges::find(profile.steps, scope.rangeIn(profile), &Step::range);
  if (scope.byLaunch && step != profile.steps.end()) {
    arguments << "--step" << QString::number(step - profile.steps.begin() + 1);
  } else if (scope.rangeIn(profile) != profile.range()) {
    arguments << "--range" << rangeText(scope.rangeIn(profile), profile.clock);
  }
  if (!scope.tracks.empty()) arguments << "--tracks" << qt(fmt::format("{}", fmt::join(scope.tracks, ",")));
  if (!scope.filter.empty()) arguments << "--filter" << qt(scope.filter.text());
  return arguments;
}

}  // namespace

QList<QCommandLineOption> figureOptions() {
  return {{"view", qt("One of " + viewIds() + '.'), "VIEW"},
          {"size", "WxH, column (85 mm), page (180 mm) or slide; 1280 wide unless given.", "SIZE"},
          {"scale", "For PNG: pixels for each unit; 2, or 300 dpi in print, unless given.", "N"},
          {"theme", "light or dark.", "NAME"},
          {"title", "The figure's title.", "TEXT"},
          {"mark", "For timeline: marks this range. May be repeated.", "FROM:TO"},
          {"flip", "For timeline: folds or unfolds these groups and tracks, as in g0,t3.", "LANES"},
          {"pin", "For timeline: keeps these tracks and series at the top, as in t3,s1.", "LANES"},
          {"scroll", "For timeline: starts this far down.", "N"},
          {"basis", "For flame: calls or scopes.", "ID"},
          {"bottom-up", "For flame: puts the ops that took the time at the top."},
          {"focus", "For flame: zooms to this node. For compare: opens this row. Both as in the CSV.", "N"},
          {"peak-tflops", "For roofline: the peak compute, in TFLOP/s.", "N"},
          {"peak-gbps", "For roofline: the peak memory bandwidth, in GB/s.", "N"},
          {"colour", "For blocks: thread, duration or order.", "ID"},
          {"no-path", "For blocks: leaves out the visiting path."},
          {"at", "For blocks: shows the product as it was at this time.", "TIME"},
          {"pattern", "For metrics: only those that match this regular expression.", "REGEX"},
          {"growth", "For metrics: draws running totals as such, and not as rates."},
          {"heat", "For ranks: late, waited or step.", "ID"}};
}

std::string viewIds(const Profile* profile) {
  Ids ids;
  for (const View view : kViews) {
    if (profile == nullptr || hasData(view, *profile)) ids.push_back(idOf(view));
  }
  return fmt::format("{}", fmt::join(ids, ", "));
}

FigureOptions figureOptionsOf(Invocation& invocation) {
  constexpr int kLeastSide = 240;
  constexpr double kMostPixelsASide = 16384;
  const std::string size = invocation.value("size");
  const auto preset = std::ranges::find(sizePresets(), size, &SizePreset::id);
  FigureOptions options = preset == sizePresets().end() ? FigureOptions() : preset->options;
  if (invocation.indexAmong("theme", {"light", "dark"}) == 1) options.theme = &Theme::dark();
  if (invocation.isSet("scale")) options.scale = parseNumber<double>(invocation.value("scale")).value_or(0);
  const bool scaleIsSane = options.scale >= 0.5 && options.scale <= 8;
  if (!scaleIsSane) invocation.fail("--scale takes a number from 0.5 to 8");
  if (!invocation.isSet("size") || preset != sizePresets().end()) return options;
  options.width = parseNumber<int>(beforeLast(size, "x")).value_or(0);
  const int height = parseNumber<int>(afterLast(size, "x")).value_or(0);
  options.height = height;
  if (std::min(options.width, height) < kLeastSide ||
      std::max(options.width, height) * options.scale > kMostPixelsASide) {
    invocation.fail(fmt::format(
        "--size takes column, page, slide, or WxH as in 1280x720: each at least {}, and at most {} once scaled",
        kLeastSide, kMostPixelsASide));
  }
  return options;
}

FigureRequest requestOf(Invocation& invocation) {
  const auto peak = [&](const char* option, double unit) -> std::optional<double> {
    if (!invocation.isSet(option)) return std::nullopt;
    const auto value = parsePeak(invocation.value(option), unit);
    if (!value) invocation.fail(fmt::format("--{} takes a positive number", option));
    return value;
  };
  const auto number = [&](const char* option) {
    return std::min<size_t>(invocation.count(option).value_or(0), INT32_MAX);
  };
  if (!invocation.isSet("view")) invocation.fail("choose a view with --view: " + viewIds());
  const auto pattern = Query::ofPattern(invocation.value("pattern"));
  invocation.failUnless(pattern.status());
  return {
      .view = invocation.choice("view", kViews).value_or(View::Overview),
      .section = invocation.choice("section", kListedSections),
      .by = invocation.choice("by", kGroupings).value_or(GroupBy::Name),
      .basis = enumOf<FlameRequest::Basis>(invocation, "basis", basisIds()),
      .bottomUp = invocation.isSet("bottom-up"),
      .focus = static_cast<uint32_t>(number("focus")),
      .peaks = {peak("peak-tflops", 1e12), peak("peak-gbps", 1e9)},
      .blocks = {enumOf<BlocksLook::Colouring>(invocation, "colour", colouringIds()).value_or(BlocksLook().colouring),
                 !invocation.isSet("no-path")},
      .pattern = pattern.value_or(Query()),
      .asRates = !invocation.isSet("growth"),
      .heat = enumOf<Heat>(invocation, "heat", heatIds()),
      .lanes = {lanesOf(invocation, "flip"), lanesOf(invocation, "pin")},
      .scroll = static_cast<int>(number("scroll"))};
}

void addScope(Invocation& invocation, const Profile& profile, FigureRequest& request) {
  request.scope = invocation.scopeIn(profile);
  for (const std::string& mark : invocation.values("mark")) {
    const auto from = parseDuration(beforeLast(mark, ":"));
    const auto to = parseDuration(afterLast(mark, ":"));
    if (!from || !to || *to < *from) return invocation.fail("--mark takes two times with their units, as in 1.5ms:2s");
    request.marks.push_back(
        TimeRange{profile.clock.fromNs(*from), profile.clock.fromNs(*to)}.clippedTo(profile.range()));
  }
  std::erase_if(request.marks, [](TimeRange mark) { return !mark.valid(); });
  if (!invocation.isSet("at")) return;
  const auto at = parseDuration(invocation.value("at"));
  if (!at) return invocation.fail("--at takes a time with its unit, as in 1.5ms");
  request.blocks.cursor = profile.clock.fromNs(*at);
}

QStringList argumentsFor(const FigureRequest& request, const Profile& profile) {
  QStringList arguments = QStringList{"--view", qt(idOf(request.view))} + argumentsFor(request.scope, profile);
  const auto nameOf = [](const Ids& ids, auto value) { return qt(ids[static_cast<size_t>(value)]); };
  if (request.section) arguments << "--section" << qt(idOf(*request.section));
  if (request.by != GroupBy::Name) arguments << "--by" << qt(idOf(request.by));
  for (const TimeRange mark : request.marks) arguments << "--mark" << rangeText(mark, profile.clock);
  if (!request.lanes.flipped.empty()) arguments << "--flip" << listOf(request.lanes.flipped);
  if (!request.lanes.pinned.empty()) arguments << "--pin" << listOf(request.lanes.pinned);
  if (request.scroll > 0) arguments << "--scroll" << QString::number(request.scroll);
  if (request.basis) arguments << "--basis" << nameOf(basisIds(), *request.basis);
  if (request.bottomUp) arguments << "--bottom-up";
  if (request.focus > 0) arguments << "--focus" << QString::number(request.focus);
  if (const auto peak = request.peaks.flopsPerSecond)
    arguments << "--peak-tflops" << QString::number(*peak / 1e12, 'g', 12);
  if (const auto peak = request.peaks.bytesPerSecond)
    arguments << "--peak-gbps" << QString::number(*peak / 1e9, 'g', 12);
  if (request.blocks.colouring != BlocksLook().colouring)
    arguments << "--colour" << nameOf(colouringIds(), request.blocks.colouring);
  if (!request.blocks.withPath) arguments << "--no-path";
  if (request.blocks.cursor) arguments << "--at" << timeText(*request.blocks.cursor, profile.clock);
  if (!request.pattern.empty())
    arguments << "--pattern" << qt(request.pattern.text()).mid(1).chopped(1);  // Without its slashes.
  if (!request.asRates) arguments << "--growth";
  if (request.heat) arguments << "--heat" << nameOf(heatIds(), *request.heat);
  return arguments;
}

QString shellCommand(const QStringList& arguments) {
  static const QRegularExpression kPlain(QRegularExpression::anchoredPattern("[A-Za-z0-9_@%+=:,./-]+"));
  QStringList words = {"opscope"};
  for (QString word : arguments)
    words << (kPlain.match(word).hasMatch() ? word : '\'' + word.replace("'", "'\\''") + '\'');
  return words.join(' ');
}

std::unique_ptr<QGuiApplication> startPainting() {
  static int count = 1;
  static std::string name = "opscope";
  static std::array<char*, 2> arguments = {name.data(), nullptr};
  if (QCoreApplication::instance() != nullptr) return nullptr;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  return std::make_unique<QGuiApplication>(count, arguments.data());
}

}  // namespace opscope::cli
