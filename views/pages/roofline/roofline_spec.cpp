#include "views/pages/roofline/roofline_spec.h"

#include <fmt/format.h>

#include <memory>

#include "model/tables/data_tables.h"
#include "views/pages/roofline/roofline_cards.h"
#include "views/pages/roofline/roofline_page.h"

namespace opscope {
namespace {

constexpr auto kFlags = std::to_array<Flag>(
    {{"peak-tflops", "the peak compute, in TFLOP/s.", "N"}, {"peak-gbps", "the peak memory bandwidth, in GB/s.", "N"}});

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const auto roofline =
      std::make_shared<const Roofline>(rooflineOf(profile, options.scope, options.as<RooflineOptions>().peaks));
  Figure figure = rooflineFigure(profile, options.scope, roofline);
  figure.data = rooflineData(roofline);
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  RooflineOptions own;
  for (const PeakInput& input : kPeakInputs) {
    if (!flags.isSet(input.flag)) continue;
    own.peaks.*input.peak = parsePeak(flags.value(input.flag), input.unit);
    if (!(own.peaks.*input.peak)) flags.fail(fmt::format("--{} takes a positive number", input.flag));
  }
  return own;
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  QStringList flags;
  for (const PeakInput& input : kPeakInputs) {
    const QString text = input.textIn(options.as<RooflineOptions>().peaks);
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
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
