#include "model/analysis/device/collectives.h"

#include <algorithm>
#include <map>

namespace opscope {

CollectiveCalls::CollectiveCalls(const Profile& profile)
    : profile_(profile), recorded_(profile, [&profile](SliceId slice, SliceId outer) {
        return profile.collectives.of(slice).empty() ? outer : slice;
      }) {}

CollectiveCall CollectiveCalls::of(SliceId slice) {
  CollectiveCall call{profile_.opOf(slice).collective};
  bool complete = profile_.collectives.empty();
  for (slice = complete ? kNoSlice : recorded_.of(slice); slice != kNoSlice && !complete;
       slice = recorded_.of(profile_.callerOf(slice))) {
    for (const CollectiveSlice& record : profile_.collectives.of(slice)) {
      const CollectiveCall& recorded = profile_.collectiveCalls[record.call];
      // NCCL runs an all-to-all as a SendRecv kernel, so the caller knows the kind better.
      if (recorded.kind != CollectiveKind::Other) call.kind = recorded.kind;
      if (call.group.empty()) call.group = recorded.group;
      if (call.members.empty()) call.members = recorded.members;
      if (!call.ranks) call.ranks = recorded.ranks;
      if (!call.bytes) call.bytes = recorded.bytes;
      if (!call.sequence) call.sequence = recorded.sequence;
      complete = call.bytes && call.ranks && call.sequence;
    }
  }
  return call;
}

std::vector<SliceId> collectiveSlices(const Profile& profile, const Scope& scope) {
  const auto isOn = [](Side side) {
    return [side](const Op& op) { return op.traits.contains(Trait::Collective) && op.side == side; };
  };
  const auto counts = isOn(std::ranges::any_of(profile.ops, isOn(Side::Device)) ? Side::Device : Side::Host);
  if (std::ranges::none_of(profile.ops, counts)) return {};
  ScopedSlices scoped(profile, scope.unfiltered());
  for (OpId op = 0; op < profile.ops.size(); ++op) {
    if (!counts(profile.ops[op])) scoped.excludeOp(op);
  }
  std::vector<SliceId> slices;
  scoped.forEach([&](SliceId slice) { slices.push_back(slice); });
  return slices;
}

std::optional<double> CollectiveRow::algorithmBytesPerSecond() const {
  return bytes > 0 && sizedNs > 0 ? std::optional(bytes / sizedNs * 1e9) : std::nullopt;
}

std::optional<double> CollectiveRow::busBytesPerSecond() const {
  using enum CollectiveKind;
  const auto rate = algorithmBytesPerSecond();
  if (!rate || kind == Other || kind == Barrier) return std::nullopt;
  if (kind == Broadcast || kind == Reduce || kind == SendRecv) return rate;
  if (!ranks) return std::nullopt;
  return *rate * (kind == AllReduce ? 2 : 1) * static_cast<double>(*ranks - 1) / static_cast<double>(*ranks);
}

std::vector<CollectiveRow> collectiveRows(const Profile& profile, const Scope& scope,
                                          std::span<const DeviceActivity> activity) {
  const std::vector<SliceId> slices = collectiveSlices(profile, scope);
  if (slices.empty()) return {};
  const ScopedSlices scoped(profile, scope.unfiltered());
  std::map<std::tuple<CollectiveKind, std::string, std::optional<int64_t>>, CollectiveRow> rows;
  std::map<std::pair<CollectiveRow*, DeviceId>, std::vector<TimeRange>> parts;
  CollectiveCalls calls(profile);
  for (const SliceId slice : slices) {
    const CollectiveCall call = calls.of(slice);
    CollectiveRow& row =
        rows.try_emplace({call.kind, call.group, call.ranks}, CollectiveRow{call.kind, call.group, call.ranks})
            .first->second;
    const TimeRange part = scoped.partOf(slice);
    parts[{&row, profile.tracks[profile.trackOf(slice)].device.value_or(0)}].push_back(part);
    ++row.calls;
    row.ns += profile.clock.toNs(part.length());
    const Ticks whole = profile.slices.length[slice];
    row.bytes +=
        call.bytes.value_or(0) * (whole > 0 ? static_cast<double>(part.length()) / static_cast<double>(whole) : 1);
    row.sizedNs += call.bytes ? profile.clock.toNs(part.length()) : 0;
    if (row.longest == kNoSlice || profile.slices.length[slice] > profile.slices.length[row.longest])
      row.longest = slice;
  }
  for (const auto& [key, ranges] : parts) {
    const IntervalUnion times(ranges);
    const auto own = std::ranges::find(activity, key.second, &DeviceActivity::device);
    key.first->exposedNs +=
        profile.clock.toNs(times.length() - (own == activity.end() ? 0 : times.overlapWith(own->occupancy.compute)));
  }
  std::vector<CollectiveRow> sorted;
  sorted.reserve(rows.size());
  for (auto& [key, row] : rows) sorted.push_back(std::move(row));
  std::ranges::stable_sort(sorted, std::greater(), &CollectiveRow::ns);
  return sorted;
}

}  // namespace opscope
