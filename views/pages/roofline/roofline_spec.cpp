#include "views/pages/roofline/roofline_spec.h"

#include <fmt/format.h>

#include <memory>

#include "model/tables/data_tables.h"
#include "views/pages/roofline/roofline_cards.h"
#include "views/pages/roofline/roofline_page.h"

namespace opscope {
namespace {

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const auto roofline = std::make_shared<const Roofline>(
      rooflineOf(profile, options.scope, options.as<RooflineOptions>().peaks.value_or(profile.givenPeaks)));
  Figure figure = rooflineFigure(profile, options.scope, roofline);
  figure.data = rooflineData(roofline);
  return figure;
}

QStringList writeFlags(const ViewOptions& options, const Profile& profile) {
  QStringList flags;
  for (const PeakInput& input : kPeakInputs) {
    const QString text = input.textIn(options.as<RooflineOptions>().peaks.value_or(profile.givenPeaks));
    if (!text.isEmpty()) flags << QString("--") + input.flag << text;
  }
  return flags;
}

}  // namespace

QString PeakInput::textIn(const Peaks& peaks) const {
  constexpr int kDigits = 12;  // More than anyone types, and too few to show the rounding of the division.
  const std::optional<double> value = peaks.*peak;
  return value ? QString::number(*value / unit, 'g', kDigits) : QString();
}

constexpr ViewSpec kRooflineView = {
    .id = "roofline",
    .title = "Roofline",
    .hasData = [](const Document& document) { return hasCosts(document.profile()); },
    .figure = draw,
    .window = {.make = makePage<RooflinePage>, .key = "Ctrl+7", .order = 70},
    .report = {.order = 90},
    .commandLine = {.write = writeFlags},
};

}  // namespace opscope
