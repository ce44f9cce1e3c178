#include "model/import/xspace/devices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/producers/devices.h"

namespace opscope::xspace {
namespace {

std::string modelOf(const Plane& plane) {
  for (const std::string_view stat : {"device_type_string", "gpu_device_name"}) {
    if (std::string model = plane.text(plane.stats, stat); !model.empty()) return model;
  }
  const std::string vendor = plane.text(plane.stats, "device_vendor");
  const std::string major = plane.text(plane.stats, "compute_cap_major");
  if (major.empty()) return vendor;
  return fmt::format("{}{}GPU, compute capability {}.{}", vendor, vendor.empty() ? "" : " ", major,
                     plane.integer(plane.stats, "compute_cap_minor").value_or(0));
}

DeviceKind kindOf(const Plane& plane) {
  if (plane.kind() == Plane::Kind::Tpu) return DeviceKind::Tpu;
  const DeviceKind kind = deviceKindOfName(plane.text(plane.stats, "device_vendor"));
  return kind != DeviceKind::Unknown ? kind : deviceKindOfName(modelOf(plane));
}

}  // namespace

Device describeDevice(const Plane& plane, std::string name) {
  const auto peak = [&](std::string_view stat, double unit) {
    const double value = plane.number(plane.stats, stat).value_or(0) * unit;
    return value > 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
  };
  const auto size = [&](std::string_view stat) {
    const auto value = static_cast<int64_t>(plane.integer(plane.stats, stat).value_or(0));
    return value > 0 ? std::optional(value) : std::nullopt;
  };
  // For AMD's devices, XLA works out half of the real one: kernels exceed it.
  const auto ofGpu = kindOf(plane) == DeviceKind::Rocm ? std::nullopt : peak("memory_bandwidth", 1);
  const auto hbm = peak("peak_hbm_bw_gigabytes_per_second", 1e9);
  return {.name = std::move(name),
          .model = modelOf(plane),
          .peaks = {peak("peak_teraflops_per_second", 1e12), hbm ? hbm : ofGpu},
          .kind = kindOf(plane),
          .computeUnits = size("core_count"),
          .memoryBytes = size("memory_size")};
}

std::optional<uint32_t> chipOf(const Plane& plane) {
  const xplane::XStat* stat = plane.find(plane.stats, "core_details");
  xplane::CoreDetails details;
  if (stat == nullptr || !details.ParseFromString(stat->bytes_value())) return std::nullopt;
  return details.local_chip_id();
}

std::optional<Ticks> useDeviceTimes(Line& line) {
  if (line.deviceSpans.empty()) return std::nullopt;
  std::ranges::stable_sort(line.deviceSpans, {}, [](const auto& span) { return std::pair(span.start, -span.length); });
  TimeRange covered = TimeRange::none();
  Ticks shift = 0;
  for (const Line::DeviceSpan& span : line.deviceSpans) {
    SliceDraft& slice = line.slices[span.slice];
    if (!covered.valid() || span.start >= covered.end) {
      const Ticks start = covered.valid() ? std::max(slice.start, covered.end + shift) : slice.start;
      shift = std::min(start, kMostTicks / 2) - span.start;
    }
    covered.extend({span.start, span.start + span.length});
    slice.start = span.start + shift;
    slice.length = span.length;
  }
  return line.deviceSpans.size() == line.slices.size() ? std::optional(covered.length()) : std::nullopt;
}

void DutyTracker::add(const Line& line, Ticks shift, const std::vector<bool>& onDuty) {
  std::vector<TimeRange> busy;
  for (const SliceDraft& slice : line.slices) {
    const TimeRange range{slice.start + shift, slice.start + shift + slice.length};
    span_.extend(range);
    if (onDuty[slice.op]) busy.push_back(range);
  }
  const IntervalUnion own(std::move(busy));
  active_.insert(active_.end(), own.ranges().begin(), own.ranges().end());
}

std::optional<Duty> DutyTracker::duty() const {
  return span_.length() > 0 ? std::optional(Duty{IntervalUnion(active_).length(), span_.length()}) : std::nullopt;
}

}  // namespace opscope::xspace
