#include "app/cli/figure_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <set>

#include "model/base/platform/process.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"
#include "views/canvas/bundled_data.h"
#include "views/canvas/text.h"
#include "views/pages/registry.h"
#include "views/scope_flags.h"

namespace opscope::cli {
namespace {

// Several views may read one flag, and a bad value is still reported once.
class GivenFlags final : public FlagReader {
 public:
  explicit GivenFlags(Invocation& invocation) : invocation_(invocation) {}

  bool isSet(const char* name) const override { return invocation_.isSet(name); }
  std::string value(const char* name) const override { return invocation_.value(name); }
  std::vector<std::string> values(const char* name) const override { return invocation_.values(name); }
  void fail(std::string_view message) override { invocation_.fail(message); }

  int count(const char* name) override {
    const auto number = once(name, [&] { return invocation_.count(name); });
    return static_cast<int>(std::min<size_t>(number.value_or(0), INT32_MAX));
  }

 private:
  std::optional<size_t> indexAmong(const char* name, const std::vector<std::string_view>& ids) override {
    return once(name, [&] { return invocation_.indexAmong(name, ids); });
  }

  std::optional<size_t> once(const char* name, const std::function<std::optional<size_t>()>& read) {
    if (unread_.contains(name)) return std::nullopt;
    const std::optional<size_t> result = read();
    if (!result) unread_.insert(name);
    return result;
  }

  Invocation& invocation_;
  std::set<std::string_view> unread_;
};

// A flag of several views is listed once, with the help of each.
QList<QCommandLineOption> viewFlags() {
  QList<QCommandLineOption> options;
  for (const ViewSpec* view : allViews()) {
    for (const Flag& flag : view->commandLine.flags) {
      const QString help = QString("For %1: %2").arg(qt(view->id), flag.help);
      const auto listed = std::ranges::find(options, QStringList{flag.name}, &QCommandLineOption::names);
      if (listed == options.end()) {
        options.emplace_back(flag.name, help, flag.valueName);
      } else {
        listed->setDescription(listed->description() + ' ' + help);
      }
    }
  }
  return options;
}

}  // namespace

QList<QCommandLineOption> viewOptions() {
  return QList<QCommandLineOption>{{"view", qt("One of " + viewIds() + '.'), "VIEW"}} + viewFlags();
}

QList<QCommandLineOption> figureOptions() {
  return viewOptions() + QList<QCommandLineOption>{
                             {"size", "WxH, column (85 mm), page (180 mm) or slide; 1280 wide unless given.", "SIZE"},
                             {"scale", "For PNG: pixels for each unit; 2, or 300 dpi in print, unless given.", "N"},
                             {"theme", "light or dark.", "NAME"},
                             {"title", "The figure's title.", "TEXT"}};
}

std::string viewIds(const Document* document) {
  std::vector<std::string_view> ids;
  for (const ViewSpec* view : allViews()) {
    if (document == nullptr || (view->subject == ViewSpec::Subject::Profile && view->hasData(*document)))
      ids.push_back(view->id);
  }
  return fmt::format("{}", fmt::join(ids, ", "));
}

FigureOptions figureOptionsOf(Invocation& invocation) {
  constexpr int kLeastSide = 240;
  constexpr double kMostPixelsASide = 16384;
  const std::string size = invocation.value("size");
  const auto preset = std::ranges::find(sizePresets(), size, &SizePreset::id);
  FigureOptions options = preset == sizePresets().end() ? FigureOptions() : preset->options;
  const auto themes = std::to_array<FlagChoice<const Theme*>>({{"light", &Theme::light()}, {"dark", &Theme::dark()}});
  options.theme = GivenFlags(invocation).choice("theme", themes).value_or(options.theme);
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

const ViewSpec* viewOf(Invocation& invocation) {
  if (!invocation.isSet("view")) invocation.fail("choose a view with --view: " + viewIds());
  std::vector<std::string_view> ids(allViews().size());
  std::ranges::transform(allViews(), ids.begin(), &ViewSpec::id);
  const auto index = invocation.indexAmong("view", ids);
  return index ? allViews()[*index] : nullptr;
}

void checkViewFlags(Invocation& invocation) {
  GivenFlags flags(invocation);
  const Profile none;
  for (const ViewSpec* view : allViews()) {
    if (view->commandLine.read != nullptr) view->commandLine.read(flags, none);
  }
}

ViewOptions viewOptionsOf(Invocation& invocation, const ViewSpec& view, const Profile& profile) {
  GivenFlags flags(invocation);
  return {invocation.scopeIn(profile),
          view.commandLine.read != nullptr ? view.commandLine.read(flags, profile) : std::any()};
}

QStringList argumentsFor(const ViewSpec& view, const ViewOptions& options, const Profile& profile) {
  QStringList arguments = QStringList{"--view", qt(view.id)} + opscope::argumentsFor(options.scope, profile);
  if (view.commandLine.write != nullptr) arguments += view.commandLine.write(options, profile);
  return arguments;
}

QString shellCommand(const QStringList& arguments) {
  QStringList words = {"opscope"};
  for (const QString& word : arguments) words << qt(shellWord(word.toStdString()));
  return words.join(' ');
}

std::unique_ptr<QGuiApplication> startPainting() {
  static int count = 1;
  static std::string name = programFolder() / "opscope";  // Qt looks for its plugins from there.
  static std::array<char*, 2> arguments = {name.data(), nullptr};
  if (QCoreApplication::instance() != nullptr) return nullptr;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  const BundledData bundled;
  return std::make_unique<QGuiApplication>(count, arguments.data());
}

}  // namespace opscope::cli
