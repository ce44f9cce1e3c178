#include "model/analysis/ops/roof.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/producers/peak_table.h"

namespace opscope {
namespace {

void replacePeaks(Roof& roof, const Peaks& peaks, PeakOrigin origin) {
  if (peaks.flopsPerSecond) {
    roof.flopsPerSecond.values.fill(*peaks.flopsPerSecond);
    roof.computeOrigin = origin;
  }
  if (peaks.bytesPerSecond) {
    roof.bytesPerSecond = *peaks.bytesPerSecond;
    roof.bandwidthOrigin = origin;
  }
}

}  // namespace

EnumNames<PeakOrigin> namesOf(PeakOrigin /*any*/) {
  using enum PeakOrigin;
  static constexpr auto kNames = std::to_array<EnumName<PeakOrigin>>(
      {{User, "user", "given by you"}, {File, "file", "recorded in the file"}, {Table, "table", "published for the"}});
  return kNames;
}

EnumNames<Bound> namesOf(Bound /*any*/) {
  static constexpr auto kNames =
      std::to_array<EnumName<Bound>>({{Bound::Compute, "compute"}, {Bound::Memory, "memory"}});
  return kNames;
}

Roof roofOf(const Device& device, const Peaks& given) {
  Roof roof{.model = device.model};
  const bool lacksOne =
      !(given.flopsPerSecond || device.peaks.flopsPerSecond) || !(given.bytesPerSecond || device.peaks.bytesPerSecond);
  if (const PublishedPeaks* row = lacksOne ? publishedPeaksOf(device) : nullptr)
    roof = {row->model,        row->flopsPerSecond, row->bytesPerSecond, PeakOrigin::Table,
            PeakOrigin::Table, row->sure,           row->source};
  replacePeaks(roof, device.peaks, PeakOrigin::File);
  replacePeaks(roof, given, PeakOrigin::User);
  return roof;
}

Roof roofOf(const ProfileHeader& profile, const Peaks& given) {
  // A TPU's file has its peaks with the main cores only.
  const bool recorded =
      std::ranges::any_of(profile.devices, [](const Device& one) { return one.peaks.flopsPerSecond.has_value(); });
  std::optional<Roof> shared;
  for (const Device& device : profile.devices) {
    if (recorded && !device.peaks.flopsPerSecond) continue;
    Roof own = roofOf(device, given);
    if (shared && own != *shared) return roofOf(Device(), given);
    shared = std::move(own);
  }
  return shared ? *shared : roofOf(Device(), given);
}

std::string originText(const Roof& roof, PeakOrigin origin) {
  if (origin != PeakOrigin::Table) return std::string(titleOf(origin));
  return fmt::format("{} {}{}", titleOf(origin), roof.model, roof.sure ? "" : " (unconfirmed)");
}

std::string originText(const Roof& roof) {
  if (roof.empty()) return "peaks unknown";
  if (roof.computeOrigin == roof.bandwidthOrigin) return "peaks " + originText(roof, *roof.computeOrigin);
  const auto text = [&](std::optional<PeakOrigin> origin) { return origin ? originText(roof, *origin) : "unknown"; };
  return fmt::format("peak compute {}, bandwidth {}", text(roof.computeOrigin), text(roof.bandwidthOrigin));
}

std::string modelOfDevices(const ProfileHeader& profile) {
  if (profile.devices.empty()) return {};
  const PublishedPeaks* row = publishedPeaksOf(profile.devices[0]);
  return row != nullptr ? row->model : profile.devices[0].model;
}

std::optional<PeakShare> peakShareOf(const ProfileHeader& profile, const OpRow& row, const Roof& roof) {
  const Work& work = row.work;
  // A few calls with a cost say nothing of a row that is mostly others.
  const bool speaksForRow = row.side == Side::Host || 2 * work.ns >= row.totalNs;
  if (work.ns <= 0 || !speaksForRow || !roof.computeOrigin || !roof.bandwidthOrigin ||
      (!work.onDevice && !profile.devices.empty()))
    return std::nullopt;
  double computeSeconds = 0;
  for (const NumberFormat format : kNumberFormats) {
    if (work.flopsByFormat[format] == 0) continue;
    if (roof.flopsPerSecond[format] == 0) return std::nullopt;
    computeSeconds += work.flopsByFormat[format] / roof.flopsPerSecond[format];
  }
  const double memorySeconds = work.bytes / roof.bytesPerSecond;
  if (computeSeconds == 0 && memorySeconds == 0) return std::nullopt;
  return PeakShare{std::max(computeSeconds, memorySeconds) * 1e9 / work.ns,
                   computeSeconds > memorySeconds ? Bound::Compute : Bound::Memory};
}

}  // namespace opscope
