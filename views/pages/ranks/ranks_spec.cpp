#include "views/pages/ranks/ranks_spec.h"

#include <array>

#include "model/tables/data_tables.h"
#include "views/pages/ranks/ranks_page.h"

namespace opscope {
namespace {

constexpr auto kFlags = std::to_array<Flag>({{"heat", "late, waited or step.", "ID"}});
constexpr auto kHeatIds =
    std::to_array<FlagChoice<Heat>>({{"late", Heat::Late}, {"waited", Heat::Waited}, {"step", Heat::StepTime}});

Figure draw(const Document& document, const ViewOptions& options) {
  Figure figure = ranksFigure(document.run, {options.as<RanksOptions>().heat.value_or(firstHeatOf(*document.run))});
  figure.data = ranksData(document.run);
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  return RanksOptions{flags.choice("heat", kHeatIds)};
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const std::optional<Heat> heat = options.as<RanksOptions>().heat;
  return heat ? QStringList{"--heat", flagValueOf(kHeatIds, *heat)} : QStringList();
}

}  // namespace

constexpr ViewSpec kRanksView = {
    .id = "ranks",
    .title = "Ranks",
    .subject = ViewSpec::Subject::Run,
    .hasData = [](const Document& document) { return document.run != nullptr; },
    .figure = draw,
    .window = {.make = makePage<RanksPage>, .key = "Ctrl+8", .order = 80, .shows = Evidence::Place::Ranks},
    .report = {.order = 30},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
