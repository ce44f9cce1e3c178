#include "model/analysis/ops/roofline.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {

namespace {

NumberFormat mainFormatOf(const std::vector<RooflinePoint>& points) {
  ByFormat flops;
  for (const RooflinePoint& point : points) flops += point.row.work.flopsByFormat;
  return std::ranges::max(kNumberFormats, {}, [&](NumberFormat format) { return flops[format]; });
}

}  // namespace

std::optional<double> Roofline::ridge() const {
  if (!peaks.flopsPerSecond || !peaks.bytesPerSecond) return std::nullopt;
  return *peaks.flopsPerSecond / *peaks.bytesPerSecond;
}

std::optional<double> Roofline::attainableAt(double intensity) const {
  if (!peaks.bytesPerSecond) return peaks.flopsPerSecond;
  return std::min(intensity * *peaks.bytesPerSecond, peaks.flopsPerSecond.value_or(INFINITY));
}

bool hasCosts(const Profile& profile) {
  return !profile.estimates.empty() ||
         std::ranges::any_of(profile.ops, [](const Op& op) { return op.origin().cost.has_value(); });
}

std::optional<double> parsePeak(std::string_view text, double unit) {
  const double value = parseNumber<double>(text).value_or(0);
  return value >= 1e-9 && value <= 1e12 ? std::optional(value * unit) : std::nullopt;
}

Roofline rooflineOf(const Profile& profile, const Scope& scope, const Peaks& given) {
  Roofline roofline{.roof = roofOf(profile, given)};
  // An estimate belongs to an operator and its shapes, and is timed by its kernels. A replay has only those.
  EnumSet<Section> sections = profile.mainSections;
  if (!profile.estimates.empty()) {
    roofline.by = profile.replayed.empty() ? GroupBy::Shape : GroupBy::OperatorShape;
    sections = {profile.replayed.empty() ? Section::HostOps : Section::DeviceOps};
  }
  for (OpRow& row : opStatistics(profile, scope, {sections, roofline.by, false})) {
    if ((!row.work.flopsPerSecond() && !row.work.bytesPerSecond()) ||
        profile.ops[row.op].traits.contains(Trait::HasInnerOps))
      continue;
    roofline.estimated = roofline.estimated || row.work.estimated;
    const std::optional<PeakShare> ofPeak = peakShareOf(profile, row, roofline.roof);
    roofline.points.push_back({std::move(row), ofPeak});
  }
  roofline.format = mainFormatOf(roofline.points);
  if (const double peak = roofline.roof.flopsPerSecond[roofline.format]; peak > 0) roofline.peaks.flopsPerSecond = peak;
  if (roofline.roof.bandwidthOrigin) roofline.peaks.bytesPerSecond = roofline.roof.bytesPerSecond;
  std::ranges::stable_sort(roofline.points, std::greater(),
                           [](const RooflinePoint& point) { return point.row.work.ns; });
  return roofline;
}

}  // namespace opscope
