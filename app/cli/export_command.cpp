#include <fmt/format.h>

#include <QFileInfo>
#include <QGuiApplication>

#include "app/cli/comparing.h"
#include "app/cli/figures.h"
#include "app/cli/invocation.h"
#include "model/text/strings.h"
#include "views/canvas/text.h"
#include "views/compare/compare_cards.h"
#include "views/ranks/ranks_cards.h"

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

FigureChoices choicesOf(Invocation& invocation) {
  const auto peak = [&](const char* option, double unit) -> std::optional<double> {
    if (!invocation.isSet(option)) return std::nullopt;
    const auto value = parsePeak(invocation.value(option), unit);
    if (!value) invocation.fail(fmt::format("--{} takes a positive number", option));
    return value;
  };
  return {invocation.choice("section", kListedSections),
          invocation.choice("by", kGroupings).value_or(GroupBy::Name),
          invocation.isSet("bottom-up"),
          {peak("peak-tflops", 1e12), peak("peak-gbps", 1e9)}};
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

// Each of these gives nothing if the invocation failed. They are called once painting has started.
std::optional<Figure> figureOfRanks(Invocation& invocation) {
  const auto job = invocation.loadRanks();
  return job ? std::optional(ranksFigure(job, invocation.paths()[0], {.shown = firstHeatOf(*job)})) : std::nullopt;
}

std::optional<Figure> figureOfComparison(Invocation& invocation) {
  auto comparison = compareLastPath(invocation);
  if (!comparison) return std::nullopt;
  return compareFigure(std::make_shared<const Comparison>(*std::move(comparison)), {.filter = invocation.filter()});
}

std::optional<Figure> figureOfProfile(Invocation& invocation, View view, const FigureChoices& choices,
                                      std::shared_ptr<const Profile>& profile) {
  profile = invocation.onlyOne(invocation.load(), "a picture shows");
  if (!profile) return std::nullopt;
  invocation.requireGrouping(choices.by, *profile);
  if (!hasData(view, *profile)) {
    invocation.fail(fmt::format("{} has no data for the view {}{}. It has: {}", profile->file, idOf(view),
                                profile->digested ? ", since a digest has no slices" : "", viewIds(profile.get())));
  }
  if (invocation.failed()) return std::nullopt;
  return figureFor(view, profile, invocation.scopeIn(*profile), choices);
}

void run(Invocation& invocation) {
  const std::string output = invocation.value("output");
  const std::optional<View> view = invocation.choice("view", kViews);
  if (!invocation.isSet("view")) invocation.fail("choose a view with --view: " + viewIds());
  if (!lowered(output).ends_with(".png")) invocation.fail("name the picture with -o FILE.png; PNG is the only format");
  const FigureOptions options = optionsOf(invocation);
  const FigureChoices choices = choicesOf(invocation);
  if ((view == View::Ranks || view == View::Compare) && invocation.isSet("range"))
    invocation.fail("this view is of whole runs, so it takes no --range");
  if (invocation.failed() || !view) return;
  const auto application = startPainting();
  std::shared_ptr<const Profile> profile;  // The figure points into it.
  const bool several = invocation.paths().size() > 1 || QFileInfo(qt(invocation.paths()[0])).isDir();
  std::optional<Figure> figure = view == View::Ranks && several ? figureOfRanks(invocation)
                                 : view == View::Compare && several
                                     ? figureOfComparison(invocation)
                                     : figureOfProfile(invocation, *view, choices, profile);
  if (!figure || invocation.failed()) return;
  if (invocation.isSet("title")) figure->title = lineOf(invocation.value("title"));
  const absl::Status saved = savePng(renderFigure(*figure, options), qt(output), invocation.paths());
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
                                    {"title", "The figure's title.", "TEXT"},
                                    {"bottom-up", "For flame: put the ops that took the time at the top."},
                                    {"peak-tflops", "For roofline: the peak compute, in TFLOP/s.", "N"},
                                    {"peak-gbps", "For roofline: the peak memory bandwidth, in GB/s.", "N"}} +
              Invocation::tableOptions() + Invocation::scopeOptions(),
          run};
}

}  // namespace opscope::cli
