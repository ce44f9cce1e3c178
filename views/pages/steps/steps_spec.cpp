#include "views/pages/steps/steps_spec.h"

#include "model/tables/summary_columns.h"
#include "views/pages/steps/steps_cards.h"
#include "views/pages/steps/steps_page.h"

namespace opscope {
namespace {

constexpr auto kFlags = std::to_array<Flag>({{"focus", "holds this step, counted from 1, against the median.", "N"}});

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const auto steps = std::make_shared<const AllSteps>(allStepsOf(document));
  Figure figure = stepsFigure(profile, *steps, focusOn(document, *steps, options.as<StepsOptions>().focus));
  figure.data = tableFrom(stepColumns(Output::Data, profile, !profile.devices.empty()),
                          [steps](const auto& add) { std::ranges::for_each(steps->report.steps, add); });
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  const int number = flags.count("focus");
  return StepsOptions{.focus = number > 0 ? std::optional<size_t>(number - 1) : std::nullopt};
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const std::optional<size_t> focus = options.as<StepsOptions>().focus;
  return focus ? QStringList{"--focus", QString::number(*focus + 1)} : QStringList();
}

}  // namespace

constexpr ViewSpec kStepsView = {
    .id = "steps",
    .title = "Steps",
    .hasData = [](const Document& document) { return !document.profile().steps.empty(); },
    .figure = draw,
    .window = {.make = makePage<StepsPage>, .key = "Ctrl+0", .order = 25},
    .report = {.order = 35},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
