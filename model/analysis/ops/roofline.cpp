#include "model/analysis/ops/roofline.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {

EnumNames<RooflinePoint::Bound> namesOf(RooflinePoint::Bound /*any*/) {
  using enum RooflinePoint::Bound;
  static constexpr auto kNames =
      std::to_array<EnumName<RooflinePoint::Bound>>({{Unknown, "unknown"}, {Compute, "compute"}, {Memory, "memory"}});
  return kNames;
}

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

Peaks recordedPeaks(const Profile& profile) {
  for (const Device& device : profile.devices) {
    if (device.peaks.flopsPerSecond || device.peaks.bytesPerSecond) return device.peaks;
  }
  return {};
}

Roofline rooflineOf(const Profile& profile, const Scope& scope, const Peaks& given) {
  Roofline roofline{recordedPeaks(profile)};
  if (given.flopsPerSecond) roofline.peaks.flopsPerSecond = given.flopsPerSecond;
  if (given.bytesPerSecond) roofline.peaks.bytesPerSecond = given.bytesPerSecond;
  // An estimate belongs to an operator and its shapes, and is timed by its kernels.
  roofline.estimated = !profile.estimates.empty();
  roofline.by = roofline.estimated ? GroupBy::Shape : GroupBy::Name;
  const EnumSet<Section> sections = roofline.estimated ? EnumSet{Section::HostOps} : profile.mainSections;
  for (OpRow& row : opStatistics(profile, scope, {sections, roofline.by, false})) {
    const Work work = row.work;
    if ((!work.flopsPerSecond() && !work.bytesPerSecond()) || profile.ops[row.op].traits.contains(Trait::HasInnerOps))
      continue;
    RooflinePoint& point = roofline.points.emplace_back(RooflinePoint{std::move(row)});
    if (!roofline.ridge()) continue;
    const double compute = work.flopsPerSecond().value_or(0) / *roofline.peaks.flopsPerSecond;
    const double memory = work.bytesPerSecond().value_or(0) / *roofline.peaks.bytesPerSecond;
    point.bound = compute > memory ? RooflinePoint::Bound::Compute : RooflinePoint::Bound::Memory;
    point.shareOfPeak = std::max(compute, memory);
  }
  std::ranges::stable_sort(roofline.points, std::greater(),
                           [](const RooflinePoint& point) { return point.row.work.ns; });
  return roofline;
}

}  // namespace opscope
