#include "model/profile/profile.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {

EnumNames<DeviceKind> namesOf(DeviceKind /*any*/) {
  using enum DeviceKind;
  static constexpr auto kNames = std::to_array<EnumName<DeviceKind>>({
      {Unknown, "unknown", "Unknown"},
      {Cuda, "cuda", "CUDA"},
      {Rocm, "rocm", "ROCm"},
      {Xpu, "xpu", "Intel XPU"},
      {Tpu, "tpu", "TPU"},
      {Npu, "npu", "Ascend NPU"},
      {Mtia, "mtia", "MTIA"},
      {WebGpu, "webgpu", "WebGPU"},
  });
  return kNames;
}

int64_t ProfileHeader::numberOfFact(std::string_view name) const {
  const auto fact = std::ranges::find(facts, name, &Property::name);
  return fact == facts.end() ? 0 : parseNumber<int64_t>(fact->value).value_or(0);
}

TrackId Profile::trackOf(SliceId slice) const {
  const auto track = std::ranges::partition_point(tracks, [&](const Track& one) { return one.slices.end <= slice; });
  return static_cast<TrackId>(track - tracks.begin());
}

size_t Profile::rowOf(SliceId slice) const {
  const std::vector<SliceRange>& rows = tracks[trackOf(slice)].rows;
  const auto row = std::ranges::partition_point(rows, [&](SliceRange one) { return one.end <= slice; });
  return static_cast<size_t>(row - rows.begin());
}

SliceRange Profile::slicesWithin(SliceRange row, TimeRange range) const {
  const Ticks* starts = slices.start.begin();
  const auto firstFrom = [&](Ticks time) {
    return static_cast<SliceId>(std::lower_bound(starts + row.begin, starts + row.end, time) - starts);
  };
  SliceRange within{firstFrom(range.begin), firstFrom(range.end)};
  if (within.begin > row.begin && slices.end(within.begin - 1) > range.begin) --within.begin;
  // Neighbouring ranges must not both count an instant, so only the profile's last moment includes its end.
  while (range.end == duration && within.end < row.end) ++within.end;
  within.end = std::max(within.begin, within.end);
  return within;
}

SliceId Profile::sliceAt(SliceRange row, Ticks time) const {
  const Ticks* starts = slices.start.begin();
  const auto after = static_cast<SliceId>(std::upper_bound(starts + row.begin, starts + row.end, time) - starts);
  return after > row.begin && slices.end(after - 1) >= time ? after - 1 : kNoSlice;
}

SliceId Profile::launchOf(SliceId work) const {
  const std::span<const Edge> launch = launches.into(work);
  return launch.empty() ? kNoSlice : launch[0].from;
}

SliceId Profile::callerOf(SliceId slice) const {
  const SliceId launch = opOf(slice).side == Side::Device ? launchOf(slice) : kNoSlice;
  return launch != kNoSlice ? launch : slices.parent[slice];
}

}  // namespace opscope
