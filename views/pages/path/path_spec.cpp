#include "views/pages/path/path_spec.h"

#include <fmt/format.h>

#include "model/tables/path_columns.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/pages/path/path_cards.h"
#include "views/pages/path/path_page.h"

namespace opscope {
namespace {

constexpr auto kFlags = std::to_array<Flag>(
    {{"speedup",
      "makes op:REGEX, kernel:REGEX, module:REGEX, class:ID, device, host, launch or input so many times as fast, or "
      "with inf free. May be repeated.",
      "TARGET=FACTOR"},
     {"remove-sync",
      "lets the calls that match, or lie in an op that does, go on without waiting for the device. May be repeated.",
      "REGEX"},
     {"like-median", "gives this rank's ops the median time of the other ranks'.", "RANK"}});

Figure draw(const Document& document, const ViewOptions& options) {
  Figure figure = figureOf(document.profile(), {});
  const auto path = document.path();
  if (!path.ok()) {
    figure.title = "Path";
    setBody(figure, {noPathCard(path.status())});
    return figure;
  }
  const auto study = std::make_shared<PathStudy>(PathStudy{*path, (*path)->suggest()});
  const std::vector<Change> changes = options.as<PathOptions>().changes;
  if (!changes.empty()) study->prediction = (*path)->predict(changes);
  figure.title = headlineOf(*study);
  setBody(figure, pathCards(*study, true));
  figure.data = tableFrom(pathStepColumns(Output::Data, study->predicted() != nullptr), [study](const auto& add) {
    std::ranges::for_each(pathStepRows(study->path->path, nullptr, study->predicted()), add);
  });
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  constexpr std::array kParsers = {Change::speedup, Change::withoutSync, Change::likeMedian};
  PathOptions own;
  for (size_t index = 0; index < kFlags.size(); ++index) {
    for (const std::string& value : flags.values(kFlags[index].name)) {
      absl::StatusOr<Change> change = kParsers[index](value);
      if (!change.ok()) flags.fail(fmt::format("--{} {}", kFlags[index].name, std::string(change.status().message())));
      if (change.ok() && (change->hasFactor() || std::ranges::count(own.changes, *change) == 0))
        own.changes.push_back(*std::move(change));
    }
  }
  return own;
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  QStringList flags;
  for (const Change& change : options.as<PathOptions>().changes) {
    const auto [option, value] = optionOf(change);
    flags << QString("--") + option << qt(value);
  }
  return flags;
}

absl::Status check(const Document& document, const ViewOptions& options) {
  const auto path = document.path();
  return path.ok() ? (*path)->predict(options.as<PathOptions>().changes).status() : path.status();
}

}  // namespace

constexpr ViewSpec kPathView = {
    .id = "path",
    .title = "Path",
    .hasData = [](const Document& document) { return document.hasPath(); },
    .figure = draw,
    .window = {.make = makePage<PathPage>, .key = "Alt+P", .order = 27, .shows = Evidence::Place::Path},
    .report = {.order = 37},
    .commandLine = {kFlags, readFlags, writeFlags, check},
};

}  // namespace opscope
