#include <fmt/format.h>

#include <QGuiApplication>

#include "app/cli/invocation.h"
#include "model/text/strings.h"
#include "views/blocks/blocks_painter.h"
#include "views/canvas/text.h"
#include "views/catalog.h"
#include "views/metrics/metrics_cards.h"
#include "views/ops/ops_figures.h"
#include "views/timeline/timeline_figure.h"

namespace opscope::cli {
namespace {

// Of those that `profile` has data for, or of all.
std::string viewIds(const Profile* profile = nullptr) {
  std::vector<std::string_view> ids;
  for (const View view : kViews) {
    if (profile == nullptr || hasData(view, *profile)) ids.push_back(idOf(view));
  }
  return fmt::format("{}", fmt::join(ids, ", "));
}

FigureOptions optionsOf(Invocation& invocation) {
  constexpr int kLeastSide = 240;
  constexpr double kMostPixelsASide = 16384;
  FigureOptions options;
  if (invocation.indexAmong("theme", {"light", "dark"}) == 1) options.theme = &Theme::dark();
  if (invocation.isSet("scale")) options.scale = parseNumber<double>(invocation.value("scale")).value_or(0);
  const bool scaleIsSane = options.scale >= 0.5 && options.scale <= 8;
  if (!scaleIsSane) invocation.fail("--scale takes a number from 0.5 to 8");
  if (!invocation.isSet("size")) return options;
  const std::string size = invocation.value("size");
  options.width = parseNumber<int>(beforeLast(size, "x")).value_or(0);
  const int height = parseNumber<int>(afterLast(size, "x")).value_or(0);
  options.height = height;
  if (std::min(options.width, height) < kLeastSide ||
      std::max(options.width, height) * options.scale > kMostPixelsASide) {
    invocation.fail(fmt::format("--size takes WxH, as in 1280x720: each at least {}, and at most {} once scaled",
                                kLeastSide, kMostPixelsASide));
  }
  return options;
}

Figure figureFor(View view, const std::shared_ptr<const Profile>& profile, const Scope& scope,
                 std::optional<Section> section, GroupBy by) {
  if (view == View::Blocks) return blocksFigure(*profile, scope, {});
  if (view == View::Metrics) return metricsFigure(Document(profile), scope.filter, scope.rangeIn(*profile));
  if (view == View::Timeline) {
    const Document document(profile);
    const auto hits = scope.filter.empty() ? nullptr : std::make_shared<const SliceSet>(search(*profile, scope.filter));
    return timelineFigure(document, {.range = scope.rangeIn(*profile), .lanes = Lanes(document), .highlight = hits});
  }
  const auto first = std::make_shared<const OpReport>(section ? opReport(*profile, scope, *section, by)
                                                              : firstOpReport(*profile, scope, section, by));
  if (view == View::Ops) return opsFigure(*profile, scope, first, false);
  std::vector<OpReport> reports = {*first};
  if (first->section == Section::DeviceOps && std::ranges::count(first->available, Section::HostOps) > 0) {
    reports.push_back(opReport(*profile, scope, Section::HostOps, by));
  }
  return categoriesFigure(*profile, scope, reports);
}

// Fonts need an application object, but a figure needs no display.
std::unique_ptr<QGuiApplication> startPainting() {
  static int count = 1;
  static std::string name = "opscope";
  static std::array<char*, 2> arguments = {name.data(), nullptr};
  if (QCoreApplication::instance() != nullptr) return nullptr;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  return std::make_unique<QGuiApplication>(count, arguments.data());
}

void run(Invocation& invocation) {
  const std::string output = invocation.value("output");
  const std::optional<View> view = invocation.choice("view", kViews);
  if (!invocation.isSet("view")) invocation.fail("choose a view with --view: " + viewIds());
  if (!lowered(output).ends_with(".png")) invocation.fail("name the picture with -o FILE.png; PNG is the only format");
  const FigureOptions options = optionsOf(invocation);
  const std::optional<Section> section = invocation.choice("section", kListedSections);
  const GroupBy by = invocation.choice("by", kGroupings).value_or(GroupBy::Name);
  const Profiles profiles = invocation.load();
  if (invocation.failed() || !view) return;
  if (profiles.size() > 1) {
    return invocation.fail(fmt::format(
        "a picture shows one profile, but there are {}; name one file, such as {}, or choose with --profile N",
        profiles.size(), profiles[0]->file));
  }
  const Profile& profile = *profiles[0];
  if (!hasData(*view, profile)) {
    const std::string others = viewIds(&profile);
    return invocation.fail(fmt::format("{} has no data for the view {}. It has: {}", profile.file, idOf(*view),
                                       others.empty() ? "none" : others));
  }
  const auto application = startPainting();
  Figure figure = figureFor(*view, profiles[0], invocation.scopeIn(profile), section, by);
  if (invocation.isSet("title")) figure.title = lineOf(invocation.value("title"));
  const absl::Status saved = savePng(renderFigure(figure, options), qt(output), profile);
  if (!saved.ok()) invocation.fail(std::string(saved.message()));
}

}  // namespace

Subcommand exportCommand() {
  return {"export", "Draws a view as a picture.",
          "opscope export trace.json.gz --view timeline --range 10ms:40ms -o step.png",
          QList<QCommandLineOption>{{"view", qt("One of " + viewIds() + '.'), "VIEW"},
                                    {{"o", "output"}, "The PNG file to write.", "FILE"},
                                    {"size", "In points; 1280 wide and as high as the content unless given.", "WxH"},
                                    {"scale", "Pixels for each point; 2 unless given.", "N"},
                                    {"theme", "light or dark.", "NAME"},
                                    {"title", "The figure's title.", "TEXT"}} +
              Invocation::tableOptions(),
          run};
}

}  // namespace opscope::cli
